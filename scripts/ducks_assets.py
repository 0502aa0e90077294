#!/usr/bin/env python3
"""Synthesises the sounds and paints the images of examples/ducks. Needs oggenc and Pillow."""
import math
import pathlib
import random
import struct
import subprocess
from collections.abc import Callable, Sequence

from PIL import Image

Samples = list[float]
Voice = tuple[list[int], int, Sequence[float]]
Colour = tuple[int, int, int]

GAME = pathlib.Path(__file__).resolve().parent.parent / "examples" / "ducks"
RATE = 22050


def tone(seconds: float, pitch: Callable[[float], float], harmonics: Sequence[float] = (1,),
         decay: float = 6, noise: float = 0) -> Samples:
    """`pitch` gives the frequency at each fraction of the length."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for i in range(count):
        phase += math.tau * pitch(i / count) / RATE
        wave = sum(level * math.sin(phase * (n + 1)) for n, level in enumerate(harmonics))
        edges = min(1, i / 100, (count - i) / 300)
        samples.append((wave + noise * random.uniform(-1, 1)) * edges * math.exp(-decay * i / RATE))
    return samples


def tune(beat: float, voices: list[Voice], looped: bool = False) -> Samples:
    """A voice is its MIDI notes, with 0 for a rest; the beats of each; and its harmonics."""
    length = max(len(notes) * beats for notes, beats, _ in voices) * beat + (0 if looped else 0.6)
    mix = [0.0] * int(length * RATE)
    for notes, beats, harmonics in voices:
        for n, note in enumerate(notes):
            hertz = 440 * 2 ** ((note - 69) / 12)
            for i, sample in enumerate(tone(0.6, lambda _: hertz, harmonics, 7) if note else []):
                mix[(int(n * beats * beat * RATE) + i) % len(mix)] += sample
    return mix


def write_sound(name: str, samples: Samples, volume: float = 0.7) -> None:
    gain = 32767 * volume / max(abs(sample) for sample in samples)
    raw = b"".join(struct.pack("<h", int(sample * gain)) for sample in samples)
    options = f"-Q -r -C 1 -R {RATE} -q 1 --serial 1 - -o".split()
    subprocess.run(["oggenc", *options, f"{GAME}/sounds/{name}.ogg"], input=raw, check=True)


def write_image(name: str, paint: Callable[[float, float], Colour | None], side: int = 64) -> None:
    """`paint` gives the colour at a point from -1 to 1, with y up, or None."""
    pixels = b""
    for row in range(side):
        for column in range(side):
            points = [(column + i % 4 / 4 + 0.125, row + i // 4 / 4 + 0.125) for i in range(16)]
            hits = [c for x, y in points if (c := paint(2 * x / side - 1, 1 - 2 * y / side))]
            mean = [sum(channel) // len(hits) for channel in zip(*hits)] or [255, 200, 120]
            pixels += bytes([*mean, len(hits) * 255 // 16])
    Image.frombytes("RGBA", (side, side), pixels).save(GAME / "images" / f"{name}.png")


def heart(x: float, y: float) -> Colour | None:
    x, y = x * 1.2, y * 1.2 + 0.12
    return (255, 84, 104) if (x * x + y * y - 1) ** 3 < x * x * y ** 3 else None


def duckling(x: float, y: float) -> Colour | None:
    yellow = (255, 217, 59)
    ovals = [(0.38, 0.5, 0.08, 0.08, (26, 26, 34)), (0.25, 0.42, 0.42, 0.42, yellow),
             (0.72, 0.33, 0.26, 0.12, (255, 140, 26)), (-0.2, -0.33, 0.36, 0.22, (240, 186, 40)),
             (-0.1, -0.36, 0.72, 0.5, yellow), (-0.72, -0.1, 0.18, 0.3, yellow)]
    under = (c for ox, oy, w, h, c in ovals if math.hypot((x - ox) / w, (y - oy) / h) < 1)
    return next(under, None)


def crate(x: float, y: float) -> Colour:
    if max(abs(x), abs(y)) > 0.75 or abs(x - y) < 0.18:
        return (160, 110, 62)
    return (176, 128, 76) if (y + 0.75) % 0.5 < 0.05 else (214, 166, 104)


BELL, BASS = (1, 0.2, 0, 0.15), (0.9, 0.35, 0.1)
REED = (0.3, 0.4, 0.8, 1, 0.9, 0.4, 0.3, 0.5, 0.3)
MELODY = [72, 0, 76, 77, 79, 0, 76, 0, 81, 79, 77, 76, 74, 0, 0, 0,
          71, 0, 74, 76, 77, 0, 74, 0, 79, 77, 76, 74, 76, 0, 0, 0,
          72, 0, 76, 77, 79, 0, 84, 0, 81, 0, 84, 81, 77, 0, 0, 0,
          76, 79, 76, 72, 74, 77, 74, 71, 72, 0, 67, 0, 72, 0, 0, 0]
ROOTS = [48, 48, 53, 50, 55, 50, 55, 48, 48, 52, 53, 53, 48, 55, 48, 48]
BASS_LINE = [root + up for root in ROOTS for up in (0, 7)]

random.seed(1)
write_sound("quack", tone(0.26, lambda t: 300 - 90 * t, REED, 5, 0.3))
write_sound("peep", 2 * tone(0.09, lambda t: 1700 + 900 * math.sin(t * 2.4)), 0.5)
write_sound("yelp", tone(0.22, lambda t: 600 + 500 * math.sin(t * 3), (1, 0.5, 0.3)), 0.45)
write_sound("bite", tone(0.25, lambda t: 220 - 150 * t, (1, 0.6, 0.5), 12, 1.2))
write_sound("thud", tone(0.15, lambda t: 130 - 60 * t, (1, 0.4), 25, 0.25), 0.5)
write_sound("berry", tone(0.12, lambda t: 600 + 900 * t, (1, 0.2), 12), 0.45)
write_sound("chime", tune(0.07, [([79, 84, 88, 91], 1, BELL)]))
write_sound("win", tune(0.12, [([72, 76, 79, 84, 0, 79, 84, 88], 1, BELL),
                               ([48, 55, 60], 3, BASS)]))
write_sound("lose", tune(0.28, [([67, 66, 65, 60], 1, BELL), ([43, 36], 3, BASS)]))
write_sound("music", tune(0.22, [(MELODY, 1, BELL), (BASS_LINE, 2, BASS)], True), 0.5)
for picture in heart, duckling, crate:
    write_image(picture.__name__, picture)
