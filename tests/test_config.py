import re

import pytest

from gazeact.commands.places import HOME
from gazeact.config.study import Config, parse_config, read_overlay
from gazeact.errors import InputError
from gazeact.study import Study

OWN = {"datasets": {"own": {"layout": "table", "root": "own"}}}


def test_the_shipped_yaml_states_every_default():
    shipped = read_overlay(HOME / "config/config.yaml")
    assert Config.model_validate(shipped) == Config()
    for name, section in Config().model_dump().items():
        assert name in shipped
        assert not isinstance(section, dict) or shipped[name].keys() == section.keys()


@pytest.mark.parametrize("path", sorted((HOME / "config").rglob("*.yaml")), ids=lambda p: p.name)
def test_shipped_overlays_are_valid(path):
    under = {"olympic_sports": ["ucf_sports"], "table3": ["mit1003", "toronto", "kienzle"]}
    files = [*(path.with_stem(name) for name in under.get(path.stem, [])), path]
    assert parse_config(*map(read_overlay, files)).latent_svm == Config().latent_svm


def test_text_from_the_command_line_becomes_numbers():
    config = parse_config({"latent_svm": {"cs": ["1e-3"]}, "video": None})
    assert (config.latent_svm.cs, config.video) == ((0.001,), Config().video)


def test_an_overlay_changes_only_what_it_names():
    config = parse_config(
        {"actions": {"networks": {"network_2": {"hidden": 7}, "network_3": False}}}
    )
    assert config.actions.networks["network_2"].filters == (25, 100)
    assert len(config.actions.networks) == 10


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"latent_svm": {"lamdas": [1]}}, "latent_svm.lamdas: unknown key"),
        ({"latent_svm": {"lambdas": []}}, "latent_svm.lambdas"),
        ({"latent_svm": {"box": [5, 11]}}, "latent_svm.box is larger than maps.grid"),
        ({"use": {"actions": "ucf"}}, "use.actions: 'ucf' is not declared"),
        ({"actions": {"network": "x"}}, "actions: network 'x' is not one of"),
        ({"actions": {"networks": {"human": {}}}}, "actions.networks.human"),
        ({"datasets": {"tables": OWN["datasets"]["own"]}}, "datasets.tables"),
        ({"datasets": {"../x": OWN["datasets"]["own"]}}, "datasets.../x"),
    ],
)
def test_faults_name_their_key(overlay, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_config(overlay)


STUDY = "datasets:\n  own:\n    layout: table\n    root: own\n    export: {time: ms}\nseed: 10\n"


def read_study(path, text):
    path.write_bytes(text.encode())
    return parse_config(read_overlay(path))


def test_a_study_saved_on_windows(tmp_path):
    config = read_study(tmp_path / "s.yaml", "\ufeff" + STUDY.replace("\n", "\r\n"))
    assert (config.datasets["own"].export.time, config.seed) == ("ms", 10)


@pytest.mark.parametrize("name", ["no", "007"])
def test_quoted_names_stay_text(tmp_path, name):
    config = read_study(tmp_path / "s.yaml", STUDY.replace("own", repr(name)))
    assert str(config.datasets[name].root) == name


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("seed: 10", "seed: 1\nseed: 2", "line 7: seed is set twice"),
        ("seed: 10", "seed: 010", "line 6: 010 would be read as 8"),
        ("own:", "007:", "line 2: 007 would be read as 7"),
        ("own:", "2024_01:", "would be read as 202401"),
        ("own:", "no:", "line 2: no is not read as a name"),
        ("root: own", "root: no", "root: YAML reads this as False; put it in quotes"),
        ("root: own", "root: 2024-01-02", "put it in quotes"),
        ("    root", "\troot", "use spaces, not tabs"),
        ("time: ms", "coordinates: screen", "export: coordinates: screen needs screen"),
        ("time: ms", "screen: [4, 3]", "screen needs coordinates"),
        ("time: ms", "columns: {time: t, duration: d}", "name either time"),
        ("time: ms", "columns: {x: Y}", "two purposes"),
    ],
)
def test_misreadings_of_yaml_are_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_study(tmp_path / "s.yaml", STUDY.replace(old, new))


def test_nothing_falls_back_to_the_demo_once_a_data_set_is_declared():
    assert Study(parse_config()).playing("actions") == "demo"
    with pytest.raises(InputError, match=r"use\.actions"):
        Study(parse_config(OWN)).playing("actions")
    assert Study(parse_config(OWN, {"use": {"actions": "own"}})).playing("video_saliency") == "own"
