"""Mathematics: TeX becomes MathML, which paper shows as a vector drawing."""
