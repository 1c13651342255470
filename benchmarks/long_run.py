"""Audit many generated fights, and list every disagreement with the generator. Exits 1 if there is any.

python -m benchmarks.long_run [N]         seeds 0 to N - 1; even seeds are legal, odd ones hold one slip
python -m benchmarks.long_run --show 17   one seed's sheets, thread, findings and faults
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from tests.generator.playing import generate
from tests.generator.sources import SOURCES, transcript
from tests.trial import KINDS, Fault, audit_of, faults, source_for

CRASH = "crash"


def try_seed(seed: int) -> tuple[list[Fault], bool, int]:
    """Its faults, whether its final state could be compared, and its length."""
    fight = generate(seed)
    try:
        found = faults(fight, audit_of(fight, SOURCES[source_for(seed)](fight.posts)))
    except Exception as error:  # one crash should not hide the rest of the run
        found = [Fault(CRASH, repr(error))]
    return found, fight.standings is not None, len(fight.posts)


def run(fights: int, listed: int, jobs: int | None) -> int:
    with ProcessPoolExecutor(jobs) as pool:
        results, compared, lengths = zip(*pool.map(try_seed, range(fights), chunksize=20), strict=True)
    slips = fights // 2
    print(f"{fights:,} fights of {sum(lengths):,} posts: {fights - slips:,} legal, {slips:,} with one slip")
    print(f"Final states compared in {sum(compared):,}: not where the players went on from the slip")
    for kind in (*KINDS, CRASH):
        firsts = [(seed, next((f for f in found if f.kind == kind), None)) for seed, found in enumerate(results)]
        failing = [(seed, fault) for seed, fault in firsts if fault]
        print(f"\n{kind}: {len(failing)} fights, {sum(seed % 2 == 0 for seed, _ in failing)} of them legal")
        for seed, fault in failing[:listed]:
            print(f"  seed {seed} ({source_for(seed)}): {fault.detail}")
    return int(any(results))


def show(seed: int) -> int:
    fight = generate(seed)
    audit = audit_of(fight, SOURCES[source_for(seed)](fight.posts))
    print(f"Seed {seed}: {fight.rules}, read as {source_for(seed)}, {fight.slip or 'no slip'}\n\n{fight.sheets}\n")
    for number, post in enumerate(fight.posts, 1):
        print(f"#{number}", transcript([post])[0][1].decode(), end="")
        for finding in (finding for finding in audit.findings if finding.post == number):
            print(f"    ! {finding.level}, {finding.rule}: {finding.message}")
    found = faults(fight, audit)
    print("", *(f"{fault.kind}: {fault.detail}" for fault in found), sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fights", nargs="?", type=int, default=10_000, metavar="N")
    parser.add_argument("--show", type=int, metavar="SEED")
    parser.add_argument("--list", type=int, default=20, metavar="N", help="how many faults of each kind to list")
    parser.add_argument("--jobs", type=int, help="processes; one for each core by default")
    options = parser.parse_args()
    if options.fights < 1:
        parser.error("N must be at least 1")
    sys.exit(run(options.fights, options.list, options.jobs) if options.show is None else show(options.show))
