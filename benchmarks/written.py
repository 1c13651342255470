"""Score batches of written threads: `python -m benchmarks.written [FOLDER...]`. By default, those of the tests."""

import sys
from pathlib import Path

from tests.written.scoring import BATCHES, score_batch

if __name__ == "__main__":
    for batch in map(Path, sys.argv[1:] or BATCHES):
        scores = score_batch(batch)
        planted, missed = sum(score.planted for score in scores), sum(len(score.missed) for score in scores)
        accusing = [score for score in scores if score.false]
        print(f"{batch.name}: {planted - missed} of {planted} caught, {len(accusing)} of {len(scores)} threads accuse")
        for score in scores:
            for problem in (*score.missed, *(mistake.message for mistake in score.false), *score.wrong_state):
                print(f"    {score.name}: {problem}")
