import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea, QWidget

from tracker.gm.kit.edit_form import EditForm
from tracker.gm.stakes.graph import AllianceGraph
from tracker.gm.stakes.stakes_panel import StakesPanel
from tracker.grid.squares import Square


class Stakes:
    """The panel, as a GM reaches it."""

    def __init__(self, gm):
        self.gm = gm
        gm.key("F4")
        self.panel = gm.window.findChild(StakesPanel)

    def turn_to(self, page):
        self.gm.click(self.panel.tabs[page])

    def control(self, name):
        QApplication.processEvents()
        found = [each for each in self.panel.findChildren(QWidget) if each.isVisible()]
        return next(each for each in found if each.accessibleName().startswith(name))

    def press(self, name):
        control = self.control(name)
        area = next(a for a in self.gm.window.findChildren(QScrollArea) if a.widget() is self.panel)
        area.ensureWidgetVisible(control)
        self.gm.click(control)

    @property
    def text(self):
        QApplication.processEvents()
        return "\n".join(e.text() for e in self.panel.findChildren(QLabel) if e.isVisible())

    def fill(self, *texts):
        """Types into the open form's fields in turn, and presses its button."""
        form = QApplication.activeModalWidget()
        assert isinstance(form, EditForm) and QTest.qWaitForWindowActive(form)
        for text in texts:
            self.gm.type(text)
            self.gm.key("Tab")
        self.gm.enter()
        if not form.isVisible():
            self.gm.activate()
        return form


@pytest.fixture
def stakes(gm):
    gm.script("add Tor side=party at=B2 init=9\nadd Zed side=cult at=C2 init=5 melee=club")
    return Stakes(gm)


def test_the_ship_is_played_through_theft_betrayal_progression_and_endgame(gm, tmp_path):
    gm.menu("File", "Open a sample", "The Tide Relic")
    stakes, play = Stakes(gm), gm.script

    # Nix lifts the Relic, and the players' screen does not change.
    before = play("players => 'view~Odo has the Relic'")["view"]
    gm.command("dice 15 2")
    stakes.press("Act")
    gm.choose("Steal the prize")
    assert "With Nix" in stakes.text and "thinks it is with Odo" in stakes.text
    assert play("players")["view"] == before

    # The captain turns on her pilot, and then on the party.
    play("show Pilot => flanked_by=\nshow Kael => flanked_by=")
    stakes.turn_to("Factions")
    stakes.press("Fire Vane finds out")
    play("show Pilot => 'flanked_by=Kael,Captain Vane'")
    graph = stakes.panel.findChild(AllianceGraph)
    pact = next(each for each in graph.edges if each.title == "Party and Crew")
    QTest.mouseClick(graph, Qt.MouseButton.LeftButton, pos=graph.box(pact).center().toPoint())
    gm.choose("Crew betrays Party")
    stakes.press("Crew and Cult")
    gm.choose("Crew allies with Cult")
    play("show Pilot => flanked_by=\nshow Kael => flanked_by=Bosun,Pilot")

    path, state = tmp_path / "ship.encounter", play("stakes")
    gm.command(f'save "{path}"')
    gm.key("Ctrl+N")
    play("stakes => prize=null")
    gm.command(f'open "{path}"')
    assert play("stakes") == state

    # The drowned board in round 3, and Odo's prayer finds the thief.
    while play("show")["round"] < 3:
        gm.key("N")
    play("show => 'order+=Drowned 2' turn=Nix\nplayers => 'view~wave breaks'")
    gm.click("Odo")
    stakes.press("Try Odo prays")
    gm.choose("Use it")
    play("players => 'view~Nix has the Relic' 'view~4 rounds left'")

    # Nix runs for the longboat.
    gm.drag("Nix", "L10")
    while gm.game.question:
        gm.enter()
    assert "The Relic is delivered by Cult." in stakes.text
    play("players => 'view~delivered by Cult'")
    while "delivered" in stakes.text:
        gm.key("Ctrl+Z")
    play("stakes => reached= 'where=with Nix'")


def test_a_gm_who_does_not_use_the_stakes_is_offered_nothing_of_them(gm):
    gm.script("add Tor side=party at=B2\nstart")
    assert "Prize" not in [each.text() for each in gm.right_click("Tor").actions()]
    gm.key("Esc")
    assert gm.window.findChild(StakesPanel) is None


def test_a_prize_is_made_and_placed_from_the_keyboard(gm, stakes):
    gm.key("Tab", "Tab", "Tab", "Tab", "Space")
    stakes.fill("the <b>Key", "", "+2 luck attack")
    assert "The <b>Key" in stakes.text and "no way to find" in stakes.text
    stakes.press("Place")
    gm.key("Down", "Return")
    gm.script("stakes => 'where=at C3'\nplayers => view!~key")
    stakes.press("Party knows")
    gm.script("players => 'view~is at C3'")


def test_a_refused_form_stays_open_and_says_why(gm, stakes):
    stakes.press("Add a prize")
    form = stakes.fill("Key", "Nobody")
    assert form.isVisible() and "Nobody" in form.problem.text()
    gm.key("Esc")


def test_methods_and_endgames_are_added_and_edited_in_forms(gm, stakes):
    gm.script("prize Key holder=Zed")
    stakes.press("Add a way")
    stakes.fill("Tracks", "One")
    assert "could strand the party" in stakes.text
    stakes.press("More for Tracks")
    gm.choose("Edit")
    stakes.fill("Spoor", "Auto")
    gm.script("stakes => 'methods=Spoor (automatic)' warning=")
    stakes.press("Add an endgame")
    stakes.fill("", "Cult", "d4:e5")
    gm.script("stakes => 'endgames=cult: Deliver Key to D4:E5'")


def test_a_faction_and_its_move_are_added_in_forms(gm, stakes):
    stakes.turn_to("Factions")
    stakes.press("Add a faction")
    stakes.fill("Cult", "The Key", "wake it")
    stakes.press("Add a move")
    stakes.fill("", "Call for help", "", "", "add 2 orc side=cult at=H8")
    stakes.press("Fire Call")
    gm.script("show Orc 2 => side=cult\nstakes => moves= 'wants=cult: The Key'")


def test_typing_a_memory_keeps_the_keyboard_and_leaves_a_stop_alone(gm, stakes):
    gm.script("react all offer\nstart alert")
    gm.right_click("Zed")
    gm.choose("GM", "Goal and memories")
    stakes.fill("", "Go home")
    gm.script("Tor move B6")
    stakes.press("Zed remembers")
    gm.enter("They lied")
    gm.enter("They left")
    gm.script("show Zed => 'memories=They lied,They left' 'offers=Zed opportunity'")


def test_a_duel_runs_from_one_box(gm, stakes):
    stakes.turn_to("Duel")
    for name, cliche in (("Ann", "Fencer (2)"), ("Bob", "Brawler 1")):
        stakes.press("Add a character")
        stakes.fill(name, cliche)
    stakes.press("Begin the duel")
    gm.enter("lunge")
    gm.enter("throw a chair")
    gm.enter()
    assert "Bob’s dice decide" in stakes.text and "17% full" in stakes.text
    gm.enter("66")
    assert "rolls 1 die" in gm.notice
    gm.key("Backspace")
    gm.enter()
    gm.script("stakes => attacker=Bob\nplayers => 'view~Ann suffers: “throw a chair”'")
    gm.enter("gloat")
    stakes.press("Inspiration")
    gm.choose("A point for Bob")
    stakes.press("End the duel")
    gm.script("stakes => duel=null 'inspiration=Bob 1'")


def test_long_text_does_not_widen_the_panel(gm, stakes):
    long = "W" * 110
    gm.script(f"""
        faction {long} wants={long} aims={long}
        faction party opposes={long}
        progression {long} {long}
        prize {long} holder=Zed
        method {long} once
        endgame hold side={long}
        person {long} goal={long} remembers={long}
        cliche {long} {long} 2
        duel {long} Tor
        duel say {long}
        duel nocounter
    """)
    for page in stakes.panel.tabs:
        stakes.turn_to(page)
        assert stakes.text and stakes.panel.minimumSizeHint().width() <= 278


def test_the_prize_is_snatched_from_the_panel(gm, stakes):
    gm.script("prize Key holder=Zed visible\nreact all never\nTor set melee=club\nstart alert")
    stakes.press("Act")
    gm.choose("Disarm", "Unarmed")
    gm.enter("20")
    gm.script("stakes => 'where=with Tor'")


def test_a_prize_under_a_token_shows_on_it_and_to_players_only_if_they_know(gm):
    gm.script("add Tor side=party at=B2\nadd Ogre at=F5 $giant\nprize the Key\nprize place M9")
    gm.script("prize lost party")
    gm.window.sharing.set_blank(False)
    view = gm.window.map

    def ogre():
        corners = view.position_of(Square(5, 4)), view.position_of(Square(6, 5))
        return view.grab(QRect(*corners)).toImage()

    bare, theirs = ogre(), gm.window.sharing.picture()
    gm.script("prize place G6\nprize lost party")
    assert ogre() != bare
    assert gm.window.sharing.picture() == theirs
    gm.script("prize place M9")
    assert ogre() == bare
