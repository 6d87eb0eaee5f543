"""Makes Hanoi Math: Noto Sans Math's symbols and MATH table, with Source Sans 3's letters.

Usage: python tools/make_math_font.py NotoSansMath-Regular.ttf (version 3)
"""

import sys
from pathlib import Path
from unicodedata import category, name, normalize

from fontTools import subset
from fontTools.otlLib.builder import buildCoverage
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.otTables import MathValueRecord

TEMPLATES = Path(__file__).parent.parent / "templates"
FAMILY = "Hanoi Math"  # Adobe reserves the name Source.
SYMBOLS = subset.parse_unicodes(
    "20-7E A0-FF 2C6-2DC 300-30C 338 391-3F5 2000-2057 20AC 20D6-20DC 2100-214F 2190-21A6 21A9-21AA"
    " 21BA-21D5 2200-22FF 2308-230B 2322-2323 239B-23B7 23DC-23DF 25A0-25CF 25EF 25FB"
    " 2605-2606 2713 27C2 27E6-27E9 27F5-27FC 29F8 2A7D-2A7E 1D400-1D56B 1D6A8-1D71B 1D7CE-1D7E1"
)
SCRIPTS_FOR_PAPER = subset.parse_unicodes("100-17F 218-21B 386-390 400-45F 490-491 1EA0-1EF9")
SOURCE_SIGNS = "+−×÷±=≠<>≤≥≈·.,:;!?%°'’“”…()[]-–€£$ \xa0\u2009\u202f"
SUBSCRIPT_LETTERS = "ₐₑₒₓₕₖₗₘₙₚₛₜᵢᵣᵤᵥⱼ"
# Source Sans centres its signs this many units higher than Noto does.
AXIS_SHIFT = 52
SLANT = 0.194
MATH_CONSTANTS = {
    "AxisHeight": 330,
    "AccentBaseHeight": 500,
    "FractionRuleThickness": 60,
    "FractionNumeratorShiftUp": 500,
    "FractionNumeratorDisplayStyleShiftUp": 680,
    "FractionDenominatorShiftDown": 300,
    "FractionDenominatorDisplayStyleShiftDown": 560,
    "SubscriptShiftDown": 170,
    "SuperscriptShiftUp": 370,
    "SpaceAfterScript": 25,
}


def copy_glyph(font, code, source, source_name, slant=0.0, rise=0):
    recording, pen = DecomposingRecordingPen(glyphs := source.getGlyphSet()), TTGlyphPen(None)
    glyphs[source_name].draw(recording)
    recording.replay(TransformPen(pen, (1, 0, slant, 1, -250 * slant, rise)))
    glyph_name = font["cmap"].getBestCmap().get(code, f"added{code:04X}")
    font["glyf"][glyph_name] = glyph = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][glyph_name] = glyphs[source_name].width, glyph.xMin
    for table in font["cmap"].tables:
        if table.format == 12 or (table.format == 4 and code <= 0xFFFF):
            table.cmap[code] = glyph_name
    return glyph_name


def copy_letters(font):
    """Returns the names of the glyphs that Source Sans supplied."""
    regular, italic, bold = (
        TTFont(TEMPLATES / f"print/fonts/SourceSans3-{style}.ttf")
        for style in ("Regular", "It", "Bold")
    )
    copied, noto_codes = [], set(font.getBestCmap())
    for code in SYMBOLS + SCRIPTS_FOR_PAPER:
        character, source, slant = chr(code), regular, 0.0
        style = name(character, "").replace("PLANCK CONSTANT", "MATHEMATICAL ITALIC")
        if style.startswith(("MATHEMATICAL ITALIC", "MATHEMATICAL BOLD")) and code != 0x210F:
            if "SCRIPT" in style or "FRAKTUR" in style:
                continue
            character, source = normalize("NFKC", character), bold if "BOLD" in style else italic
            slant = SLANT if "BOLD ITALIC" in style else 0.0
        is_copied = character.isalnum() or character in SOURCE_SIGNS or code not in noto_codes
        if is_copied and (source_name := source.getBestCmap().get(ord(character))):
            copied.append(copy_glyph(font, code, source, source_name, slant))
    # Source Sans has these letters only as superscripts.
    low_zero, high_zero = (regular["glyf"][regular.getBestCmap()[ord(zero)]] for zero in "₀⁰")
    rise = low_zero.yMin - high_zero.yMin
    for letter in SUBSCRIPT_LETTERS:
        copy_glyph(font, ord(letter), regular, normalize("NFKC", letter) + ".u", rise=rise)
    return copied


def raise_operators(font, original, copied):
    for code, glyph_name in original.getBestCmap().items():
        is_operator = category(chr(code)) == "Sm" and 0x2190 <= code < 0x2B00
        is_letter_like = chr(code) in "∀∂∃∄∅∆∇∏∑√∠∡∫⊥" or 0x2300 <= code < 0x2700
        if code in SYMBOLS and is_operator and not is_letter_like and glyph_name not in copied:
            copy_glyph(font, code, original, glyph_name, rise=AXIS_SHIFT)


def update_math_table(font, copied):
    table = font["MATH"].table
    for constant, value in MATH_CONSTANTS.items():
        getattr(table.MathConstants, constant).Value = value
    table.MathConstants.ScriptPercentScaleDown = 72
    table.MathConstants.ScriptScriptPercentScaleDown = 58
    table.MathConstants.DisplayOperatorMinHeight = 1400
    table.MathGlyphInfo.MathKernInfo = None
    info = table.MathGlyphInfo.MathItalicsCorrectionInfo
    corrections = dict(zip(info.Coverage.glyphs, info.ItalicsCorrection, strict=True))
    accents = table.MathGlyphInfo.MathTopAccentAttachment
    anchors = dict(zip(accents.TopAccentCoverage.glyphs, accents.TopAccentAttachment, strict=True))
    for glyph_name in copied:
        glyph, (advance, _) = font["glyf"][glyph_name], font["hmtx"][glyph_name]
        corrections[glyph_name] = MathValueRecord()
        corrections[glyph_name].Value = max(0, glyph.xMax - advance)
        if glyph_name in anchors:
            anchors[glyph_name].Value = (glyph.xMin + glyph.xMax) // 2 + corrections[
                glyph_name
            ].Value
    info.Coverage = buildCoverage(corrections, font.getReverseGlyphMap(rebuild=True))
    info.ItalicsCorrection = [corrections[glyph_name] for glyph_name in info.Coverage.glyphs]


def keep_only_prime_variants(font):
    """Noto's other script-size variants would bring its own letters back."""
    primes = {font.getBestCmap()[ord(prime)] for prime in "′″‴"}
    for lookup in font["GSUB"].table.LookupList.Lookup:
        for table in lookup.SubTable:
            for mapping in getattr(table, "alternates", {}), getattr(table, "mapping", {}):
                for glyph_name in mapping.keys() - primes:
                    del mapping[glyph_name]


def set_metadata(font):
    """With Source Sans's line metrics, a symbol does not make its line taller."""
    font["hhea"].ascent, font["hhea"].descent = 1000, -326
    metrics = font["OS/2"]
    metrics.sTypoAscender, metrics.sTypoDescender = 1000, -326
    metrics.usWinAscent, metrics.usWinDescent = 1000, 326
    metrics.sxHeight, metrics.sCapHeight = 486, 660
    notice = (
        f"{font['name'].getDebugName(0)}. Copyright 2010-2024 Adobe. SIL Open Font License 1.1."
    )
    font["name"].names = []
    for name_id, text in enumerate([notice, FAMILY, "Regular", FAMILY, FAMILY, "1.0", "HanoiMath"]):
        font["name"].setName(text, name_id, 3, 1, 0x409)


def save_subset(font, codes, path):
    options = subset.Options(layout_features=["ssty"], hinting=False, notdef_outline=True)
    options.drop_tables += ["GPOS", "GDEF"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[*codes, *map(ord, SUBSCRIPT_LETTERS)])
    subsetter.subset(font)
    font.flavor = "woff2" if path.suffix == ".woff2" else None
    font.save(path)


def main(noto_path):
    font = TTFont(noto_path, recalcTimestamp=False)
    font.ensureDecompiled()
    copied = copy_letters(font)
    font.setGlyphOrder(font["glyf"].glyphOrder)
    raise_operators(font, TTFont(noto_path), copied)
    update_math_table(font, copied)
    keep_only_prime_variants(font)
    set_metadata(font)
    save_subset(font, SYMBOLS + SCRIPTS_FOR_PAPER, TEMPLATES / "print/fonts/HanoiMath-Regular.ttf")
    save_subset(font, SYMBOLS, TEMPLATES / "static/fonts/HanoiMath-Regular.ttf.woff2")


if __name__ == "__main__":
    main(sys.argv[1])
