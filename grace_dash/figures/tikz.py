"""Drawings as TikZ, with named nodes and styles that an author can adjust."""

import unicodedata

from grace_dash.figures import theme as themes
from grace_dash.figures.curves import bounds, curve, point_at
from grace_dash.figures.drawing import Arrow, Drawing, Shape
from grace_dash.figures.theme import EDGE_CLASSES, FONT_SIZE, SMALL_FONT_SIZE, Stroke

_POINTS_A_PIXEL = 0.7
_LARGEST_PAGE = 4_000  # points; TeX's arithmetic overflows not far above

_SIGNS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "-'`[]"},  # no ligatures, and no optional argument after a line break
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "\n": r"\\",
    "−": "$-$",
    "→": r"$\rightarrow$",
    "↔": r"$\leftrightarrow$",
}
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi "
    "chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_SIGNS |= {
    letter: rf"$\{name}$"
    for letter, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", _GREEK.split(), strict=True)
}

_PREAMBLE = r"""% Compiles alone. To use it in a paper, copy the picture, the two libraries and \glyph.
\documentclass{article}
\usepackage{iftex,tikz}
\usetikzlibrary{arrows.meta,shapes.geometric}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  % pdfLaTeX has no font for most scripts, so it prints such a letter's code point in a box.
  \newcommand\glyph[2]{\ifcsname u8:\detokenize{#2}\endcsname#2\else\resizebox{.7em}{!}{\fbox{#1}}\fi}
\else
  \usepackage{fontspec} % choose a font that has your script with \setsansfont
  \newcommand\glyph[2]{\iffontchar\font"#1 #2\else\resizebox{.7em}{!}{\fbox{#1}}\fi}
\fi"""


def to_tikz(drawing: Drawing) -> str:
    """A LaTeX document that holds just the picture, on a page of its size."""
    left, top, width, height = bounds(drawing, margin=14)
    unit = min(_POINTS_A_PIXEL, _LARGEST_PAGE / max(width, height))
    height += 20 * bool(drawing.note)
    shapes = {shape.id: shape for shape in drawing.shapes}
    fills = {
        color: f"fill{number}"
        for number, color in enumerate(dict.fromkeys(s.color for s in shapes.values() if s.color))
    }
    palette = {f"grace{role}": color for role, color in themes.colors("light").items()}
    palette |= {name: color for color, name in fills.items()}
    arrows = sorted(drawing.arrows, key=lambda arrow: themes.stroke(arrow.classes).layer)
    paper = f"paperwidth={width * unit + 2:.0f}pt,paperheight={height * unit + 2:.0f}pt"
    lines = [
        _PREAMBLE,
        rf"\usepackage[{paper},margin=0pt]{{geometry}}",
        r"\begin{document}\noindent",
        rf"\begin{{tikzpicture}}[x={unit:.4f}pt,y=-{unit:.4f}pt,",
        ",\n".join(f"  {name}/.style={{{style}}}" for name, style in _styles(unit).items()) + "]",
        *(rf"\definecolor{{{name}}}{{HTML}}{{{color[1:].upper()}}}" for name, color in palette.items()),
        rf"\useasboundingbox {_at(complex(left, top))} rectangle {_at(complex(left + width, top + height))};",
        *(_shape(s, fills, unit) for s in sorted(drawing.shapes, key=lambda s: "band" not in s.classes)),
        *(_arrow(arrow, shapes, unit) for arrow in arrows),
        *(_label(arrow, shapes) for arrow in arrows if arrow.label),
    ]
    if drawing.note:
        foot = complex(left + width / 2, top + height - 14)
        lines.append(rf"\node[caption] at {_at(foot)} {{{latex(drawing.note)}}};")
    return "\n".join([*lines, r"\end{tikzpicture}", r"\end{document}", ""])


def latex(text: str) -> str:
    r"""Text that LaTeX prints as it stands.

    >>> print(latex("a_b & α"))
    a\_b \& $\alpha$
    """
    return "".join(
        _SIGNS.get(letter) or (letter if letter.isascii() else rf"\glyph{{{ord(letter):04X}}}{{{letter}}}")
        for letter in unicodedata.normalize("NFC", text)
        if letter.isprintable() or letter == "\n"
    )


def _styles(unit: float) -> dict[str, str]:
    def font(size: float) -> str:
        return rf"font=\sffamily\fontsize{{{size * unit:.1f}}}{{{size * unit * 1.1:.1f}}}\selectfont"

    def pen(change: dict) -> str:
        said = {
            "color": lambda role: f"grace{role}",
            "width": lambda width: f"line width={width * unit:.2f}pt",
            "dash": lambda dash: "dash pattern=on {:.1f}pt off {:.1f}pt".format(*(d * unit for d in dash)),
            "opacity": lambda opacity: f"opacity={opacity}",
        }
        return ",".join(said[key](value) for key, value in change.items() if key in said and value)

    styles = {
        "vertex": f"ellipse,draw=graceink,line width={unit:.2f}pt,inner sep=0pt",
        "lettering": f"align=center,inner sep=0pt,{font(FONT_SIZE)}",
        "row name": "lettering,anchor=east,text=gracetext",
        "caption": f"text=gracemuted,{font(SMALL_FONT_SIZE)}",
        "pale": f"opacity={themes.UNMEASURED_OPACITY}",
        "ringed": f"draw=gracehighlighted,line width={3 * unit:.2f}pt",
        "tag": rf"fill=white,inner sep=1pt,rounded corners=1pt,{font(SMALL_FONT_SIZE)}\bfseries",
        "directed": f"->,{pen(vars(Stroke()))}",
        **{name: pen(change) for name, change in EDGE_CLASSES.items()},
    }
    styles["bidirected"] = f"directed,<->,{styles['bidirected']}"
    return styles


def _at(point: complex) -> str:
    return f"({point.real:.1f},{point.imag:.1f})"


def _shape(shape: Shape, fills: dict[str, str], unit: float) -> str:
    centre, text = complex(shape.x, shape.y), latex(shape.label)
    if "band" in shape.classes:
        half = complex(shape.width, shape.height) / 2
        box = f"{_at(centre - half)} rectangle {_at(centre + half)}"
        return rf"\fill[graceband,rounded corners={5 * unit:.1f}pt] {box};"
    if "caption" in shape.classes or "name" in shape.classes:
        return rf"\node[{'row name' if 'name' in shape.classes else 'caption'}] at {_at(centre)} {{{text}}};"
    size = f"minimum width={shape.width * unit:.1f}pt,minimum height={shape.height * unit:.1f}pt"
    more = ",ringed" if "highlighted" in shape.classes else ",pale" * bool(shape.classes)
    ellipse = rf"\node[vertex,fill={fills[shape.color]},{size}{more}] ({shape.id}) at {_at(centre)} {{}};"
    return ellipse + rf" \node[lettering] at ({shape.id}) {{{text}}};" * bool(text)


def _arrow(arrow: Arrow, shapes: dict[str, Shape], unit: float) -> str:
    pen = themes.stroke(arrow.classes, arrow.width)
    options = [name for name in ("directed", *EDGE_CLASSES) if name in arrow.classes]
    if arrow.width is not None:
        options.append(f"line width={arrow.width * unit:.2f}pt")
    length = arrow.head * (5 + 1.6 * pen.width) * unit
    options.append(f">={{Triangle[length={length:.1f}pt,width={0.8 * length:.1f}pt{',open' * pen.hollow}]}}")
    _, first, second, _ = curve(arrow, shapes)
    way = f".. controls {_at(first)} and {_at(second)} .." if arrow.bend else "--"
    return rf"\draw[{','.join(options)}] ({arrow.source}) {way} ({arrow.target});"


def _label(arrow: Arrow, shapes: dict[str, Shape]) -> str:
    point, role = point_at(curve(arrow, shapes), arrow.along), themes.stroke(arrow.classes).color
    return rf"\node[tag,text=grace{role}] at {_at(point)} {{{latex(arrow.label)}}};"
