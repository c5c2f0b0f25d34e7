"""Who may be put down as a blind, or hidden."""

from phaseline.model.prompt import Way
from phaseline.model.unit import Secrecy, Unit
from phaseline.model.value import replace
from phaseline.rules.block import SET_UP, Block, Brief, SideName
from phaseline.rules.play import Play
from phaseline.rules.words import opening


class Blinds(Block, frozen=True, kw_only=True, tag="blinds"):
    """A side may keep its units secret (G-9). Reserves may enter as blinds."""

    section = SET_UP
    keeps_secrets = True
    side: SideName = ""
    hidden: bool = False  # They may be hidden too.
    always: bool = False  # They are never set up openly.

    def brief(self, play: Play) -> Brief:
        how = "as blinds or hidden" if self.hidden else "as blinds, but never hidden"
        text = f"{opening(play.called(self.side))} {'sets up' if self.always else 'may set up'} its units {how}."
        return Brief(f"{text} Its reserves may enter as blinds.", short=text)

    def narrow(self, play: Play, verb: str, unit: Unit, way: Way) -> Way:
        if not play.is_side(unit.side, self.side):
            return way
        secrecy: tuple[Secrecy | None, ...] = (None, "blind")
        if verb == "place" and not play.clock.turn:
            secrecy = secrecy[self.always :] + (("hidden",) if self.hidden else ())
        return replace(way, secrecy=secrecy, secrecy_rule=self.rule)
