#!/usr/bin/env python3
"""Writes the PNG files in game/art from the drawings below, in which a letter is a colour of the palette."""
import math
import struct
import sys
import zlib
from pathlib import Path

Pixel = tuple[int, int, int, int]
Picture = list[list[Pixel]]

CLEAR: Pixel = (0, 0, 0, 0)
PALETTE = {
    "k": 0x0B0D1A, "n": 0x161A2E, "d": 0x232946, "s": 0x39426B, "l": 0x5A6699, "e": 0x9AA7D1, "w": 0xF2F4FF,
    "1": 0x12282B, "2": 0x173433, "3": 0x1F4A3E, "4": 0x2E6B4D, "5": 0x4C9A62,
    "6": 0x14304F, "7": 0x1D4670, "8": 0x3E78A8, "c": 0x4CE0E6, "t": 0x1F8FA3,
    "p": 0x2A2238, "q": 0x322942, "u": 0x4A1F3A, "v": 0x6B2A45, "r": 0xE8475C, "m": 0xA32C48,
    "b": 0x4D3530, "o": 0x7A5538, "g": 0xB8863B, "y": 0xFFD166, "f": 0xF0B892,
    "a": 0x1C2333, "h": 0x222B3E, "i": 0x2F3A4A, "j": 0x394555,
}

# Each sheet is rows of drawings that stand side by side. A dot is clear, and `x` is a shadow.
TILES = """
2222222222 2222222222 iiiiiiiiii 6666666666 6666666666 3333333333 ..4...4... xxxxxxxxxx
2222222222 2222222222 ijjjijjjji 6666666666 6666666666 3666666663 .454.454.. xxxxxxxxxx
2223222222 2222222222 ijjjijjjji 6677766666 6667776666 6666666666 34443444.4 ..........
2232322222 2222222122 ijjjijjjji 6666666666 6666666666 6666666666 3343334345 ..........
2222222222 2222221222 iiiiiiiiii 6666666666 6666666666 6677866666 .334.43344 ..........
2222222222 2222222222 jjijjjjijj 6666666666 6666666666 6666666666 4.34454334 ..........
2222222322 2222222222 jjijjjjijj 6666667876 6666677666 6666666666 5434443431 ..........
2222222222 2212222222 jjijjjjijj 6666666666 6666666666 6666667766 4433343331 ..........
2222222222 2222222222 jjijjjjijj 6666666666 6666666666 6666666666 3331333311 ..........
2222222222 2222222222 iiiiiiiiii 6666666666 6666666666 6666666666 .11.1111.. ..........

ssssssssss llllllllll 4454444544 4454444544 pppppppppp qqqqqqqqqq uuuuuuuuuu .eeeeeeee.
ssssssssss ssssssssss 4444454444 4444454444 pppppppppp qqqqqqqqqq uuuuvuuuuu .elllllle.
ssssssssss ssssssssss 5444444434 5444444434 pppppppppp qqqqqqqqqq uuuvuvuuuu .ellgglle.
ssssssssss ssssssssss 4434544444 4434544444 pppppppppp qqqqqqqqqq uuuuvuuuuu .elgyygle.
ssssssssss llllllllll 4444444544 3433434334 pppppppppp qqqqqqqqqq uuuuuuuuuu .ellgglle.
ssssssssss ddddnddddn 4544344444 3333333333 pppppppppp qqqqqqqqqq uuuuuuuuuu .eeeeeeee.
ssssssssss ddddnddddn 4444444434 3133313331 pppppppppp qqqqqqqqqq uuuuuuuuuv .ssssssss.
ssssssssss nnnnnnnnnn 4344454444 3331333133 pppppppppp qqqqqqqqqq vuuuuuuuvu .sdssssds.
ssssssssss ddnddddndd 4444444454 1311131113 pppppppppp qqqqqqqqqq uuuuuuuuuv .sdssssds.
ssssssssss ddnddddndd 4454434444 1111111111 pppppppppp qqqqqqqqqq uuuuuuuuuu xddddddddx

hhhhhhhhha ssssssssss gggggggggg nnnnnnnnnn aaaaaaaaaa hhhhhhhhhh ssssssssss ssssssssss
hhhhhhhhha llllllllll goooooooog nkkkkkkkkn aaaaaaaaaa hhhhhhhhhh llllllllll ssssssssss
hhhhhhhhha nnnnnnnnnn goggggggog nddddddddn aaaaaaaaaa hhhhhhhhhh nnnnnnnnnn llllllllll
hhhhhhhhha ndcdddd5dn goooooooog nkkkkkkkkn aaaaaaaaaa hhhhhhhhhh ndtdddd4dn dgggggggdn
hhhhhhhhha nnnnnnnnnn gggggggggg nddddddddn aaaaaaaaaa hhhhhhhhhh nnnnnnnnnn dg88y88gdn
hhhhhhhhha ndtddddddn bbbbbbbbbb nkkkkkkkkn aaaaaaaaaa hhhhhhhhhh ndcddddrdn dg84888gdn
hhhhhhhhha nnnnnnnnnn bobbbbbbob nddddddddn aaaaaaaaaa hhhhhhhhhh nnnnnnnnnn dg44484gdn
hhhhhhhhha ndcddddrdn bobbbbbbob nkkkkkkkkn aaaaaaaaaa hhhhhhhhhh ndtdddd5dn ngggggggnn
hhhhhhhhha nnnnnnnnnn boooooooob nddddddddn aaaaaaaaaa hhhhhhhhhh nnnnnnnnnn ddnddddndd
aaaaaaaaaa kkkkkkkkkk bbbbbbbbbb nnnnnnnnnn aaaaaaaaaa hhhhhhhhhh kkkkkkkkkk ddnddddndd
"""

PEOPLE = """
...kkkkk.... ...kkkkk.... ...kkkkk.... ............
..kttttckk.. ..kttttckk.. ..kttttckk.. ............
.kttttttcck. .kttttttcck. .kttttttcck. ............
.kttkkkkkk.. .kttkkkkkk.. .kttkkkkkk.. ............
.kttkwfwfk.. .kttkwfwfk.. .kttkwfwfk.. ............
.kttkffffk.. .kttkffffk.. .kttkffffk.. ............
..kyyyyyk... yykyyyyyk... .ykyyyyyk... .kkkk.kkkk..
.kyktttckk.. ..kktttckk.. y.kktttckk.. kttffktttckk
.kykttttfk.. ..kfttttk... ...kttttfk.. kttkfyttttss
..kkttttk... ...kttttk... ...kttttk... kttffyttttss
..xkskkskx.. .xkskxxksk.. ..xxkssxxx.. xkkkkkkkkkkx
..xkkxxkkx.. ..kkxxxxkk.. ...xkkkxx... .xxxxxxxxxx.

...kkkkkk... ...kkkkkk... ...kkkkkk... ............
..kmrrrryk.. ..kmrrrryk.. ..kmrrrryk.. ............
..kmmmmmmkkk ..kmmmmmmkkk ..kmmmmmmkkk ............
..kbffffkk.. ..kbffffkk.. ..kbffffkk.. ............
..kbfkfkfk.. ..kbfkfkfk.. ..kbfkfkfk.. ............
..kkfffffk.. ..kkfffffk.. ..kkfffffk.. ............
.kmrrrwrrk.. .kmrrrwrrk.. .kmrrrwrrk.. .kkkk.kkkk..
.kmrrrrfeeyk .kmrrrrfeeyk .kmrrrrfeeyk kmbffkrrrrkk
.kfmmmmmkkk. .kkmmmmmkkk. .kfmmmmmkkk. kmbkfrrrrmss
..kkssssk... ..kkssssk... ..kkssssk... kmbffmmmmmss
..xkskkskx.. .xkskxxksk.. ..xxkssxxx.. xkkkkkkkkkkx
..xkkxxkkx.. ..kkxxxxkk.. ...xkkkxx... .xxxxxxxxxx.
"""

ITEMS = """
........ ........ .kk.kk.. .kk.kk.. ..kkkk.. ..kkkk..
..kkkk.. kkkkkkkk krrkrrk. kddkddk. .kllllk. .kwwwck.
.k5w55k. kyyyyyyk krwrrrk. kdddddk. kleeeelk kwwccctk
k55w554k kbbbbbbk krrrrrk. kdddddk. klekrrkk kwcccctk
k445544k kywwyyyk .krrmk.. .kdddk.. klekrwkk .kccctk.
.k4544k. kyyyyggk ..kmk... ..kdk... kleeeelk .kccttk.
..k44k.. kkkkkkkk ...k.... ...k.... .kssssk. ..kctk..
...kk... ........ ........ ........ ..kkkk.. ...kk...
"""

# The left half, which is mirrored.
WARDEN = """
...k........
..kyk...kkkk
..kgk.kkeeee
..kgkkeewwee
...kkeeeeeee
...keeelllll
..keelkkkkkk
..kelkknnnnn
kkkelknnnnnn
keklkknnnnnn
keklkknnnnnn
klklkknnnnnn
klkllknnnnnn
ksksllkknnnn
kgkslllkkkkk
kyksslllllll
kkkksssgygsg
.kk.kssgggsg
....kkssssss
...kslkkkkkk
...kssk.kssl
....kk..kdds
.........kkk
............
"""


def pixel_of(letter: str) -> Pixel:
    if letter == ".":
        return CLEAR
    if letter == "x":
        return (4, 5, 12, 110)
    colour = PALETTE[letter]
    return (colour >> 16, colour >> 8 & 0xFF, colour & 0xFF, 255)


def drawn(sheet: str) -> Picture:
    return [[pixel_of(letter) for letter in line.replace(" ", "")] for line in sheet.splitlines() if line]


def mirrored(half: Picture) -> Picture:
    return [row + row[::-1] for row in half]


def doubled(picture: Picture) -> Picture:
    return [[pixel for pixel in row for _ in range(2)] for row in picture for _ in range(2)]


def glow(size: int) -> Picture:
    """A white light that fades in a few steps, as pixel art does."""
    def shade(x: int, y: int) -> Pixel:
        nearness = max(0.0, 1 - math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) / (size / 2))
        return (255, 255, 255, (0, 24, 64, 128, 200)[math.ceil(nearness * 4)])

    return [[shade(x, y) for x in range(size)] for y in range(size)]


def png(picture: Picture) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    if any(len(row) != len(picture[0]) for row in picture):
        raise ValueError("the lines of a drawing differ in length")
    rows = b"".join(b"\0" + bytes(part for pixel in row for part in pixel) for row in picture)
    header = struct.pack(">IIBBBBB", len(picture[0]), len(picture), 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "game" / "art"
    pictures = {
        "tiles": doubled(drawn(TILES)),
        "people": doubled(drawn(PEOPLE)),
        "items": doubled(drawn(ITEMS)),
        "warden": doubled(mirrored(drawn(WARDEN))),
        "glow": glow(64),
    }
    for name, picture in pictures.items():
        (folder / f"{name}.png").write_bytes(png(picture))


if __name__ == "__main__":
    main()
