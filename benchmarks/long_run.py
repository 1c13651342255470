"""Audit many generated fights, and list every disagreement with the generator. Exits 1 if there is any.

python -m benchmarks.long_run [N]         seeds 0 to N - 1, as free-for-alls and then as packs against enemies;
                                          even seeds are legal, odd ones hold one slip
python -m benchmarks.long_run --show 17   one seed's sheets, thread, findings and faults; also with --only packs
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.generator.playing import generate, pack_fight
from tests.generator.sources import SOURCES, transcript
from tests.trial import KINDS, Fault, audit_of, comparable, faults, source_for

CRASH = "crash"
GAMES = {"free-for-alls": generate, "packs": pack_fight}


def try_seed(game: str, seed: int) -> tuple[list[Fault], int, int, int]:
    """Its faults, how many final standings are known and how many of those were compared, and its length."""
    fight = GAMES[game](seed)
    try:
        audit = audit_of(fight, SOURCES[source_for(seed)](fight.posts))
        found, compared = faults(fight, audit), len(comparable(fight, audit))
    except Exception as error:  # one crash should not hide the rest of the run
        found, compared = [Fault(CRASH, repr(error))], 0
    return found, len(fight.standings or ()), compared, len(fight.posts)


def run(game: str, fights: int, listed: int, jobs: int | None) -> int:
    with ProcessPoolExecutor(jobs) as pool:
        tried = pool.map(partial(try_seed, game), range(fights), chunksize=10)
        results, known, compared, lengths = zip(*tried, strict=True)
    slips = fights // 2
    print(f"{fights:,} {game} of {sum(lengths):,} posts: {fights - slips:,} legal, {slips:,} with one slip")
    print(f"Final states known in {sum(map(bool, known)):,}: not without sheets, nor where players went on from a slip")
    print(f"Characters compared in those: {sum(compared):,} of {sum(known):,}, as pbp calls the rest unsure")
    for kind in (*KINDS, CRASH):
        firsts = [(seed, next((f for f in found if f.kind == kind), None)) for seed, found in enumerate(results)]
        failing = [(seed, fault) for seed, fault in firsts if fault]
        print(f"\n{kind}: {len(failing)} fights, {sum(seed % 2 == 0 for seed, _ in failing)} of them legal")
        for seed, fault in failing[:listed]:
            print(f"  seed {seed} ({source_for(seed)}): {fault.detail}")
    print()
    return int(any(results))


def show(game: str, seed: int) -> int:
    fight = GAMES[game](seed)
    audit = audit_of(fight, SOURCES[source_for(seed)](fight.posts))
    print(f"Seed {seed}: {fight.setup or fight.rules}, read as {source_for(seed)}, {fight.slip or 'no slip'}")
    print(f"\n{fight.sheets}\n")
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
    parser.add_argument("--only", choices=GAMES)
    parser.add_argument("--list", type=int, default=20, metavar="N", help="how many faults of each kind to list")
    parser.add_argument("--jobs", type=int, help="processes; one for each core by default")
    options = parser.parse_args()
    if options.fights < 1:
        parser.error("N must be at least 1")
    games = [options.only] if options.only else list(GAMES)
    if options.show is not None:
        sys.exit(show(games[0], options.show))
    sys.exit(max(run(game, options.fights, options.list, options.jobs) for game in games))
