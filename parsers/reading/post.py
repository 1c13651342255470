"""One post's text to its moves: by the strict grammar where a line is in the notation, and else by the tagger."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parsers.reading.line_readings import explain_lines
from parsers.reading.memory import Memory
from parsers.reading.moves.cues import OF_ALL, read_cues
from parsers.reading.moves.details import read_details
from parsers.reading.moves.draft import Draft
from parsers.reading.moves.fields import assemble
from parsers.reading.moves.figures import Checksum, read_figures
from parsers.reading.moves.halves import with_halves_joined
from parsers.reading.moves.kinds import read_kinds
from parsers.reading.moves.layout import Layout
from parsers.reading.moves.parts import read_parts
from parsers.reading.moves.plain_signs import doubt_on_plain_signs
from parsers.reading.moves.rules_of_thumb import (
    drop_borrowed_notes,
    drop_repeated_terms,
    hand_on_terms,
    links_in_talk,
    name_dice_by_the_next_sum,
    name_rolls_before_damage,
    settle_by_neighbours,
    settle_by_parts,
    settle_splits,
    spends_within_rolls,
    unname_baseless_rolls,
    wounds_that_may_be_healed,
)
from parsers.reading.moves.sequence import in_order, with_corrections, with_preambles_set_apart, with_tallies_joined
from parsers.reading.moves.shared_soaks import SharedSoaks
from parsers.reading.moves.unread import lines_in_unknown_words, unread_sentence, unread_sentences
from parsers.reading.notation.lines import moves_in_notation
from parsers.reading.people.actors import Casting
from parsers.reading.people.dice_bots import as_answer, asker_of
from parsers.reading.people.mentions import Mentions
from parsers.reading.people.roster import Roster
from parsers.reading.rulings import read_ruling
from parsers.reading.sheets.found import FoundSheet
from parsers.reading.tagger.questions import Tagger
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.passage import Passage
from parsers.reading.text.scanner import scan
from parsers.reading.text.zones import Line, split_lines
from pbp.model.board import Roller
from pbp.model.move import Caveat, Move, Reading, Roll
from pbp.model.thread import Post


class PostReader:
    """Is shown each post of a thread in turn, since each is read in the light of those before it."""

    def __init__(
        self, roster: Roster, lexicon: Lexicon, rollers: Sequence[Roller], tagger: Tagger, checksum: Checksum
    ) -> None:
        self._roster, self._lexicon, self._rollers = roster, lexicon, rollers
        self._tagger, self._checksum = tagger, checksum
        self._memory = Memory()
        self._mentions = Mentions(roster, self._memory, tagger)
        self._entered = set(roster.characters)

    def read(self, post: Post, sheets: Sequence[FoundSheet], earlier: Sequence[Reading]) -> Reading:
        """`sheets` are those in the post, and `earlier` the last few posts."""
        self._memory.open(post)
        self._roster.present(each.sheet for each in sheets)
        lines = split_lines(post.text, [(each.start, each.end) for each in sheets])
        written = moves_in_notation(post.text, lines, self._lexicon, self._roster) if self._tagger.defers else {}
        moves = list(self._play(post, lines, written, earlier))
        for line in lines:
            if line.zone == "ruling":
                moves += read_ruling(line, post.text, self._passage(post, [line]))
        moves = with_corrections(with_tallies_joined(with_preambles_set_apart(in_order(moves))), lines)
        return Reading(post, tuple(moves), explain_lines(lines, moves, self._entered))

    def _passage(
        self, post: Post, lines: Sequence[Line], settled: Sequence[Line] = (), by_bot: bool = False
    ) -> Passage:
        tokens = scan(lines, post.text, self._lexicon, self._rollers)
        starts = {line.start for line in settled}
        for token in tokens if settled else ():
            token.settled = lines[token.line].start in starts
        own = tuple(self._roster.played_by(post))
        return self._mentions.named(Passage(post, tokens, "bot" if by_bot else self._roster.voice_of(post), own))

    def _play(
        self, post: Post, lines: list[Line], written: dict[int, list[Move]], earlier: Sequence[Reading]
    ) -> Iterator[Move]:
        """Each move is remembered before the next is given to anyone."""
        readable = [line for line in lines if line.zone in ("open", "command")]
        settled = [line for line in readable if line.start in written]
        asker = asker_of(post, lines, earlier) if self._roster.voice_of(post) == "stranger" else None
        passage = self._passage(post, readable if len(settled) < len(readable) else [], settled, asker is not None)
        layout, drafts, unread = self._draft(passage)
        casting = Casting(layout, self._roster, self._memory, self._tagger)
        steps: list[Draft | Move] = [*drafts, *(move for moves in written.values() for move in moves)]
        soaks = SharedSoaks(layout, drafts, self._memory)
        for each in sorted(steps, key=lambda each: each.start):
            for move in soaks.over(each, self._cast(layout, casting, each)) if isinstance(each, Draft) else [each]:
                if asker and isinstance(move, Roll) and move.faces:
                    move = as_answer(move, asker, self._roster)
                move = self._roster.credit(move, post)
                self._memory.note(move)
                yield move
        yield from unread

    def _draft(self, passage: Passage) -> tuple[Layout, list[Draft], list[Move]]:
        memory, tagger = self._memory, self._tagger
        drafts, left_out = read_figures(passage, memory, tagger, self._checksum)
        read_kinds(Layout(passage, drafts), memory, tagger)
        if tagger.defers:
            name_dice_by_the_next_sum(drafts)
        drafts = with_halves_joined(drafts)
        unclear = []
        if tagger.defers:
            hand_on_terms(passage, drafts)
            drop_repeated_terms(drafts)
            unname_baseless_rolls(passage, drafts, memory)
            name_rolls_before_damage(drafts)
            for draft in links_in_talk(passage, drafts):
                drafts.remove(draft)
            for draft in wounds_that_may_be_healed(passage, drafts):
                drafts.remove(draft)
                unclear.append(unread_sentence(passage, draft.first))
        layout = Layout(passage, drafts)
        read_parts(layout, drafts, tagger)
        for draft in spends_within_rolls(layout, drafts) if tagger.defers else ():
            drafts.remove(draft)
        drafts += read_cues(layout, drafts, memory, tagger)
        read_details(layout, drafts, memory, tagger)
        settle_by_parts(layout)
        settle_by_neighbours(layout)
        settle_splits(layout, drafts)
        drop_borrowed_notes(layout, drafts)
        doubt_on_plain_signs(layout, drafts)
        unread = [*unread_sentences(layout, drafts, left_out), *lines_in_unknown_words(passage, drafts)]
        return layout, drafts, [*unclear, *unread]

    def _cast(self, layout: Layout, casting: Casting, draft: Draft) -> list[Move]:
        """One word may state a move of several characters."""
        if draft.cue == f"form{OF_ALL}":
            return [assemble(layout, draft)]
        actors = casting.cast(draft)
        move = assemble(layout, draft)
        moves = [move if actor == move.actor else replace(move, actor=actor, stand_ins=()) for actor in actors]
        if draft.namesakes:
            caveat = f"This name fits {' and '.join(draft.namesakes)}, so I cannot tell who is meant. Write it in full."
            moves.append(Caveat(start=move.start, end=move.end, sentences=move.sentences, message=caveat))
        return moves
