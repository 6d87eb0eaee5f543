"""The only package that imports WeasyPrint or depends on its internals."""
