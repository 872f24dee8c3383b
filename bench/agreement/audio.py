"""audio.py speech|speakers: scores pairs of truth and output from standard input. audio.ts calls it."""

import json
import sys
import warnings


def speech():
    from jiwer import process_words
    from whisper_normalizer.english import EnglishTextNormalizer

    normalise = EnglishTextNormalizer()

    def score(*sides):
        found = process_words(*(normalise(" ".join(part.get("text", "") for part in side)) for side in sides))
        missed = found.substitutions + found.deletions
        return {"errors": missed + found.insertions, "whole": missed + found.hits}

    return score


def speakers():
    from pyannote.core import Annotation, Segment
    from pyannote.metrics.diarization import DiarizationErrorRate

    # It warns that it scores all the time that either side covers, as is wanted.
    warnings.simplefilter("ignore")
    metric = DiarizationErrorRate(collar=0, skip_overlap=False)

    def annotation(turns):
        whole = Annotation()
        for track, turn in enumerate(turn for turn in turns if "speaker" in turn):
            whole[Segment(*turn["time"]), track] = turn["speaker"]
        return whole.support()

    def score(*sides):
        parts = metric(*map(annotation, sides), detailed=True)
        return {"errors": parts["missed detection"] + parts["false alarm"] + parts["confusion"], "whole": parts["total"]}

    return score


score = {"speech": speech, "speakers": speakers}[sys.argv[1]]()
print(json.dumps([score(*pair) for pair in json.load(sys.stdin)]))
