"""One post's text to its actions: lines to tokens, tokens to sentences, and each sentence to whatever it says."""

from bisect import bisect_right
from collections.abc import Sequence

from parsers.reading.corrections import mark_corrections
from parsers.reading.explaining import explain_lines
from parsers.reading.guessing import with_guesses
from parsers.reading.mood import is_question
from parsers.reading.numbers.labels import tie_figures
from parsers.reading.people.dice_bots import credit_asker
from parsers.reading.people.naming import find_names
from parsers.reading.people.roster import Roster
from parsers.reading.people.strangers import learn_names, may_name_strangers
from parsers.reading.people.voice import Voice
from parsers.reading.rolls.ordering import in_order
from parsers.reading.rolls.tidying import finish_rolls
from parsers.reading.sentence import SentenceReader
from parsers.reading.statements.rulings import ruled_state, ruling_on_post
from parsers.reading.text.lexicon import Lexicon
from parsers.reading.text.scanning import Scanner
from parsers.reading.text.sentences import split_sentences
from parsers.reading.text.skimming import Skimmer
from parsers.reading.text.tables import Table
from parsers.reading.text.zones import Line, split_lines
from parsers.reading.tokens import Sentence, Token, kinds_in
from parsers.reading.unread import unread_sentences
from pbp.model.action import Action, Reading
from pbp.model.board import Roller
from pbp.model.thread import Post

_LONGEST_HEADING = 4  # tokens


class PostReader:
    def __init__(self, post: Post, lexicon: Lexicon, roster: Roster, rollers: tuple[Roller, ...]) -> None:
        self._post = post
        self._roster = roster
        self._lexicon = lexicon
        self._voice = Voice(post, roster)
        self._skimmer = Skimmer(lexicon, roster.longest, wants_subjects=self._voice.speaks_for_several)
        self._scanner = Scanner(lexicon, rollers)
        self._table = Table()
        self._sentences = SentenceReader(self._voice)

    def read(self, sheets: Sequence[tuple[int, int]], earlier: Sequence[Reading]) -> Reading:
        """`sheets` are the spans that hold character sheets, and `earlier` the last few posts."""
        self._roster.open(self._post)
        lines = split_lines(self._post.text, sheets)
        for number, line in enumerate(lines):
            if line.zone == "ruling":
                self._sentences.said += self._read_ruling(line)
            elif line.zone in ("open", "command"):
                self._read_line(line, number, is_last=line is lines[-1])
        actions = self._gather_actions()
        mark_corrections(actions, lines)
        _note_sentences(actions, self._sentences.spans)
        if not any(line.zone == "command" for line in lines):
            credit_asker(self._post, actions, earlier, self._roster)
        self._voice.settle(actions)
        explained = explain_lines(lines, actions)
        return Reading(self._post, with_guesses(self._post, actions, lines, self._roster, self._lexicon), explained)

    def _read_ruling(self, line: Line) -> list[Action]:
        if ruling := ruling_on_post(line, self._post.text):
            return [ruling]
        tokens = self._named(self._scanner.scan(line))
        known = self._roster.changes
        if self._roster.moderates(self._post):
            learn_names(tokens, self._post.text, self._roster)
        return ruled_state(tie_figures(self._named_again(tokens, known), in_damage=False), line)

    def _read_line(self, line: Line, number: int, is_last: bool) -> None:
        if self._scanner.may_be_story(line):
            line.text = self._skimmer.skim(line.text)
        tokens = self._table.label(self._named(self._scanner.scan(line)))
        if not tokens:
            return
        sentences = self._split(tokens, number)
        known = self._roster.changes
        may_head = not is_last and len(tokens) <= _LONGEST_HEADING
        for sentence in sentences:
            if sentence.question and is_question(sentence):
                continue
            heading = may_head and len(sentence.tokens) == len(tokens)
            self._meet_strangers(sentence, heading, known)
            self._sentences.read(sentence, heading, alone=len(sentences) == 1)

    def _split(self, tokens: list[Token], number: int) -> list[Sentence]:
        """On a line with a roll, any sentence may bring in somebody whom another names."""
        sentences = split_sentences(tokens, number)
        if len(sentences) < 2 or not _holds_a_roll(kinds_in(tokens)):
            return sentences
        known = self._roster.changes
        for sentence in sentences:
            learn_names(sentence.tokens, self._post.text, self._roster)
        return sentences if self._roster.changes == known else split_sentences(self._named(tokens), number)

    def _meet_strangers(self, sentence: Sentence, heading: bool, known: int) -> None:
        """`known` is the roster's count of changes when the sentence's names were found."""
        numbered = heading and sentence.tokens[-1].kind == "number" and self._roster.moderates(self._post)  # "Thug 2"
        learns = numbered or may_name_strangers(sentence.tokens, sentence.kinds)
        if not (learns or heading):
            return
        tokens = self._named_again(sentence.tokens, known)
        if learns:
            known = self._roster.changes
            learn_names(tokens, self._post.text, self._roster, heading=numbered)
            tokens = self._named_again(tokens, known)
        if tokens is not sentence.tokens:
            sentence.refine(tokens)

    def _named(self, tokens: list[Token]) -> list[Token]:
        return find_names(tokens, self._post.text, self._roster)

    def _named_again(self, tokens: list[Token], known: int) -> list[Token]:
        return tokens if self._roster.changes == known else self._named(tokens)

    def _gather_actions(self) -> list[Action]:
        drafts, said = self._sentences.rolls.drafts, self._sentences.said
        rolls = finish_rolls(drafts, self._voice)
        if any(action.kind in ("frenzy", "no-frenzy") for action in said):
            _take_as_rage_rolls(rolls)
        unread = unread_sentences(self._sentences.mechanics, drafts, rolls, self._voice)
        return in_order(rolls, [*said, *self._voice.doubts, *unread])


def _holds_a_roll(found: set[str]) -> bool:
    return "number" in found and not found.isdisjoint(("attribute", "dice", "successes"))


def _take_as_rage_rolls(rolls: list[Action]) -> None:
    """Bare faces in a post that speaks of frenzy were called for by the Storyteller, and are known by their outcome."""
    for roll in rolls:
        if roll.kind == "roll" and roll.faces and not (roll.what or roll.terms):
            roll.kind = "rage-roll"


def _note_sentences(actions: list[Action], spans: list[tuple[int, int]]) -> None:
    """Give each action the span of the whole sentences that it stands in."""
    starts = [start for start, _ in spans]
    for action in actions:
        if action.kind == "ruling" or "ruled" in action.notes:
            continue
        first, last = bisect_right(starts, action.start) - 1, bisect_right(starts, action.end - 1) - 1
        if first >= 0 and action.start < spans[first][1]:
            action.sentences = (starts[first], max(spans[last][1], action.end))
