"""What is lost or damaged, and what brings it back."""

import os
import sqlite3

import pytest

from tests.acts import MONDAY, trip, wish
from tripwright import InputError, TripwrightError
from tripwright.cli.doctor import examine
from tripwright.exports import save
from tripwright.graph.storage import sqlite


@pytest.fixture
def home(planner_with, tmp_path):
    """Ann's trip has two versions, of which the first stands; Bob's waits for an answer."""
    with planner_with(today=MONDAY) as planner:
        for said in ("One day in Rome, I'm vegan", [wish("skip", place="Colosseum")], "undo"):
            planner.ask(said, thread="t", user="ann")
        planner.ask("A day away", thread="asked", user="bob")
    return tmp_path / "home"


def remove(home, name):
    for file in home.glob(f"{name}.sqlite*"):
        file.unlink()


def test_trips_open_and_go_on_without_their_checkpoints(home, planner_with):
    os.truncate(home / "threads.sqlite", 5000)
    with pytest.raises(TripwrightError, match=r"threads\.sqlite is damaged.*Move it away"):
        planner_with().trip("t")
    remove(home, "threads")
    planner = planner_with(today=MONDAY)
    assert planner.trip("t", user="ann").version == 1
    assert len(planner.versions("t", user="ann")) == 2
    result = planner.ask("Make it two people", thread="t", user="ann")
    assert (result.version, result.request.diet) == (3, ("vegan",))
    with pytest.raises(InputError):
        planner.trip("t", user="bob")


def test_without_the_store_nobody_else_gets_a_thread(home, planner_with):
    remove(home, "store")
    planner = planner_with(today=MONDAY)
    for user in ("bob", "local"):
        with pytest.raises(InputError, match="another user"):
            planner.ask("What is on day 1?", thread="t", user=user)
    assert planner.trip("t", user="ann").version == 1
    assert [each.thread for each in planner.trips(user="ann")] == ["t"]


@pytest.mark.parametrize("name", ["threads.sqlite", "store.sqlite"])
def test_a_file_whose_end_is_zeroed_is_named_with_the_remedy(home, planner_with, name):
    data = (home / name).read_bytes()
    (home / name).write_bytes(data[: len(data) // 4].ljust(len(data), b"\0"))

    def use():
        planner = planner_with(today=MONDAY)
        planner.trip("t", version=2)
        planner.ask("Make it two people", thread="t")

    with pytest.raises(TripwrightError, match=f"{name}.* is damaged.*Move it away"):
        use()


def test_a_full_disk_is_named(home, planner_with, monkeypatch):
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")  # it may keep what it has, and grow no more
        return database

    monkeypatch.setattr(sqlite.sqlite3, "connect", cramped)
    with pytest.raises(TripwrightError, match="is full"):
        planner_with(today=MONDAY).ask([trip("Paris", 12)])


@pytest.mark.parametrize("into", ["home", pytest.param("database", marks=pytest.mark.slow)])
def test_a_backup_brings_everything_back(home, planner_with, tmp_path, request, into):
    old = planner_with(today=MONDAY)
    assert old.backup(tmp_path / "copy") == 2
    url = request.getfixturevalue("database").url if into == "database" else None
    with planner_with(today=MONDAY, home=tmp_path / "new", database_url=url) as new:
        assert new.restore(tmp_path / "copy") == (2, 0)
        assert (new.trip("t", version=2), new.memory("ann")) == (old.trip("t", version=2), old.memory("ann"))
        assert new.trips(user="bob") == []
        assert len(new.ask("Rome", thread="asked", user="bob").itinerary.days) == 1
        assert new.ask("Make it two people", thread="t", user="ann").version == 3
        assert new.restore(tmp_path / "copy") == (0, 2)
        assert new.trip("t").version == 3
        assert new.backup(tmp_path / "again") == 2


def test_a_broken_backup_changes_nothing(home, planner_with, tmp_path):
    planner_with().backup(tmp_path / "copy")
    os.truncate(tmp_path / "copy", (tmp_path / "copy").stat().st_size - 100)
    new = planner_with(home=tmp_path / "new")
    with pytest.raises(InputError, match="damaged"):
        new.restore(tmp_path / "copy")
    assert new.trips(user="ann") == []


def test_an_export_that_fails_midway_keeps_the_old_file(home, planner_with, tmp_path, monkeypatch):
    def fails(descriptor):
        raise OSError(28, "No space left on device")

    planner, out = planner_with(), tmp_path / "out" / "plan.md"
    out.parent.mkdir()
    out.write_text("old")
    monkeypatch.setattr(os, "fsync", fails)
    with pytest.raises(InputError, match="No space"):
        save(planner.trip("t"), out, planner)
    assert [file.read_text() for file in out.parent.iterdir()] == ["old"]


def test_an_older_backup_leaves_a_later_plan_standing(home, planner_with, tmp_path):
    with planner_with(today=MONDAY) as planner:
        planner.backup(tmp_path / "backup")
        for travellers in (2, 3):
            planner.ask([{"act": "set", "travellers": travellers}], thread="t", user="ann")
    remove(home, "store")
    (planner := planner_with(today=MONDAY)).restore(tmp_path / "backup")
    assert [each.version for each in planner.trips(user="ann")] == [4]
    assert [each.version for each in planner.versions("t", user="ann")] == [1, 2, 4]
    assert "Version 3 has been lost" in planner.ask("undo", thread="t", user="ann").reply


def test_the_doctor_reads_the_files_through(home, capsys):
    with (home / "store.sqlite").open("r+b") as file:
        file.seek(2 * 4096)
        file.write(bytes(6 * 4096))
    assert not examine()
    assert "store.sqlite is damaged" in capsys.readouterr().out
