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


def test_nothing_falls_back_to_the_demo_once_a_data_set_is_declared():
    assert Study(parse_config()).playing("actions") == "demo"
    with pytest.raises(InputError, match=r"use\.actions"):
        Study(parse_config(OWN)).playing("actions")
    assert Study(parse_config(OWN, {"use": {"actions": "own"}})).playing("video_saliency") == "own"
