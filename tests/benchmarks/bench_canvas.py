"""Panning, and the check behind a drag."""

from timing import SCREEN, application, counters, crowd, frame_floor, median, report

from phaseline.formats.game_file import new_game
from phaseline.formats.setup import make_setup
from phaseline.model.orders import Order
from phaseline.rules.referee import preview
from phaseline.ui.canvas.widget import Canvas


def panning(count):
    app, canvas = application(), Canvas(crowd(count).view())
    canvas.resize(*SCREEN)
    canvas.show()
    app.processEvents()

    def frame(index):
        canvas.pan_by(7 if index % 20 < 10 else -7, 3 if index % 20 < 10 else -3)
        canvas.repaint()

    seconds = median(frame, 60)
    canvas.close()
    return seconds


def drag_check():
    """A squad of ten is dragged over an objective in Three Armies, with 500 models on the table."""
    game = new_game(make_setup("three-armies", forces=dict.fromkeys(("blue", "red"), counters(25, models=10))))
    orders = ["done", "roll blue 6", "roll red 1", "choose blue first"]
    for side, y in (("blue", 4), ("red", 28)):
        orders += [f'override "" enter {side}.U{n} {6 + n % 9 * 10},{y + n // 9 * 7}' for n in range(25)]
    game.give_all(orders, "benchmark")
    known = game.view("blue").known
    assert sum(len(unit.standing) for unit in known.units.values()) == 500
    return median(lambda n: preview(game.scenario, known, Order("move", "blue.U22", points=((44 + n / 20, 23),))), 100)


if __name__ == "__main__":
    floor = frame_floor()
    print(f"The floor, a repaint of 5,000 stock pixmap items: {floor * 1000:.1f} ms")
    report("A frame of panning, 500 counters", panning(500) / floor, 2)
    check = drag_check()
    report("The check behind a drag, 500 models, against the floor", check / floor, 0.25)
    report("The same against a frame at 60 Hz", check * 60, 0.25)
