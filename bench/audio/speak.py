"""speak.py VOICE TEXT FILE [TEXT FILE ...]: says each text into a WAV file, with a Piper voice from the hub."""

import os
import sys
import wave

from huggingface_hub import hf_hub_download
from piper import PiperVoice

name, *jobs = sys.argv[1:]
locale, speaker, quality = name.split("-")
stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}"
voice = PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", stem + ending) for ending in (".onnx", ".onnx.json")))
for text, path in zip(jobs[::2], jobs[1::2]):
    with wave.open(path + ".part", "wb") as file:
        voice.synthesize_wav(text, file)
    os.replace(path + ".part", path)
