from dataclasses import replace

import pytest

from pbp.model.audit import ExchangeResult, Step, Waiting
from pbp.model.finding import Choice, Finding, Question
from pbp.report.render import render
from pbp.report.secrecy import for_public
from tests.report.audits import CARRY_OVER, CLAW, ISOLDE, TOBIAH, fight, standing

forums = pytest.mark.parametrize("format", ["bbcode", "markdown"])


def ambush(n):
    """The hidden Tobiah bites with no numbers. `n` is in everything that his sheet decides."""
    bite = (
        Step(1, TOBIAH, "attack", f"Dexterity {n}", True),
        Step(1, TOBIAH, "damage", f"Strength {n}", True),
        Step(1, ISOLDE, "soak", f"3 off {n}", True),
    )
    answer = (Step(3, ISOLDE, "attack", f"8 dice less {n} for wounds", True),)
    return fight(
        hidden=(TOBIAH,),
        exchanges=(
            ExchangeResult(1, 1, 1, TOBIAH, ISOLDE, "bite", "landed", bite, n, "aggravated"),
            ExchangeResult(3, 3, 1, ISOLDE, "Odile", "claw", "landed", answer, n, "aggravated"),
        ),
        findings=(
            Finding(1, "mistake", "damage-taken", f"She takes {n}.", ISOLDE, 1, n),
            Finding(
                2, "mistake", "trait-value", f"Strength is {n}.", TOBIAH, 9, n, "Str 9", f"{n} + 1", None, (TOBIAH,)
            ),
            Finding(2, "notice", "overspend", f"He has {n} Rage.", TOBIAH, reveals=(TOBIAH,)),
            Finding(3, "mistake", "wound-penalty", f"The penalty is {n}.", ISOLDE, reveals=(ISOLDE,)),
        ),
        standings=(
            standing(ISOLDE, aggravated=n, health=f"Level {n}", armor=n, recovery=f"{n} days"),
            standing(TOBIAH, lethal=n, health=f"Level {n}", boxes=n + 5, armor=n, rage=n, full_gnosis=n, willpower=n),
            standing("Odile", aggravated=n),
        ),
        waiting=(Waiting(TOBIAH, "defense", n, n), Waiting(ISOLDE, "defense", n)),
    )


@forums
@pytest.mark.parametrize("full", [False, True])
def test_a_reply_is_the_same_whatever_the_hidden_sheet_says(format, full):
    assert render(ambush(2), format, full=full) == render(ambush(3), format, full=full)
    assert render(replace(ambush(2), hidden=()), format) != render(replace(ambush(3), hidden=()), format)


@pytest.mark.parametrize("format", ["bbcode", "markdown", "html"])
@pytest.mark.parametrize("whose", [TOBIAH, ISOLDE, None])
def test_a_question_gives_no_hidden_figure_away(format, whose):
    def asking(n, hidden):
        text = f"Has {TOBIAH} {n} Rage?"
        question = Question(text, (Choice(f"He has {n}", f"Ruling: {TOBIAH} has {n} Rage"),))
        audit = fight(hidden=hidden, findings=(Finding(3, "unchecked", "status", text, whose, question=question),))
        return render(audit, format, full=True)

    assert asking(2, (TOBIAH,)) == asking(3, (TOBIAH,))
    assert asking(2, ()) != asking(3, ())


@forums
def test_earlier_blows_add_up_to_nothing_secret(format):
    def long_ambush(n):
        return replace(ambush(n), exchanges=ambush(n).exchanges * 40)

    assert render(long_ambush(0), format) == render(long_ambush(3), format)
    assert "blows added up" in render(long_ambush(3), format)


@forums
def test_the_slip_is_still_pointed_out(format):
    reply = render(ambush(2), format)
    assert "3 mistakes" in reply and '"Str 9"' in reply
    assert "A rating here does not match the sheet. The Storyteller has the figures." in reply
    assert "Tobiah Reed's attack hits Isolde Varga." in reply
    assert "4/5" in reply  # an open character's Rage is no secret


@pytest.mark.parametrize("format", ["text", "json"])
def test_the_moderators_own_view_keeps_everything(format):
    assert render(ambush(2), format) == render(replace(ambush(2), hidden=()), format)


def test_a_secret_soak_leaves_the_attackers_side_in_the_open():
    public = for_public(fight(hidden=(TOBIAH,)))
    assert CARRY_OVER in public.findings
    assert public.exchanges[0].steps[:2] == CLAW.steps[:2]
    assert public.exchanges[0].levels == 0
    assert public.standings[0] == standing(ISOLDE)


def test_a_secret_dodge_cannot_be_worked_back_from_the_carry_over():
    steps = (CLAW.steps[0], Step(3, TOBIAH, "defense", "5 dice", worked_out=True), CLAW.steps[1])
    blow = replace(CLAW, steps=steps, outcome="waiting")
    public = for_public(fight(hidden=(TOBIAH,), exchanges=(blow,), waiting=(Waiting(ISOLDE, "damage", 10),)))
    assert [step.kind for step in public.exchanges[0].steps] == ["attack", "secret"]
    assert public.findings[0].expected is None
    assert public.waiting[0].pool is None


def test_a_blow_that_the_hidden_character_posted_in_full_keeps_its_result():
    public = for_public(replace(fight(hidden=(ISOLDE,)), posts=()))  # so that no roll is corrected
    assert public.exchanges[0] == replace(CLAW, steps=CLAW.steps[2:])
    assert public.standings[1].aggravated == 1


def test_a_roll_that_does_not_count_as_posted_does_not_even_if_it_is_no_mistake():
    assert for_public(fight(hidden=(ISOLDE,), findings=())).exchanges[0].levels == 0


def test_a_blow_corrected_from_the_hidden_sheet_does_not():
    public = for_public(replace(fight(hidden=(ISOLDE,), findings=(replace(CARRY_OVER, reveals=(ISOLDE,)),)), posts=()))
    assert public.exchanges[0].levels == public.standings[1].aggravated == 0


@pytest.mark.parametrize(
    ("message", "kept"), [("He acts before her, as in post 12.", True), ("He acts before her, on 12.", False)]
)
def test_a_point_of_procedure_keeps_its_words_unless_they_hold_a_figure(message, kept):
    notice = Finding(3, "notice", "turn-order", message, TOBIAH, reveals=(TOBIAH,))
    assert (for_public(fight(hidden=(TOBIAH,), findings=(notice,))).findings == (notice,)) is kept
