import pytest

from gazeact.config.datasets import Dataset
from gazeact.datasets.clips import read_clips
from gazeact.datasets.read import has_gaze, published_as
from gazeact.errors import InputError

FILES = ["vault/a_1_2.seq", "vault/a_3_4.SEQ", "diving_platfrom_10m/-b_1_2.mp4"]


def write(root, files=FILES):
    for index, name in enumerate(files):
        (path := root / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        folder = root / "train_test_split" / ("test" if index % 2 else "train")
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "any class.txt").open("a") as file:
            file.write(f"{path.stem if index else name}\r\n\n")
    return Dataset(layout="olympic_sports", root=root)


def test_clips(tmp_path):
    spec = write(tmp_path)
    (tmp_path / "vault/a_1_2.avi").touch()
    (tmp_path / "vault/._a_1_2.seq").touch()
    clips = read_clips(spec)
    assert [(c.path.name, c.split, c.labels, c.group) for c in clips] == [
        ("-b_1_2.mp4", "train", ("diving_platform_10m",), "train/-b"),
        ("a_1_2.seq", "train", ("vault",), "train/a"),
        ("a_3_4.SEQ", "test", ("vault",), "test/a"),
    ]
    assert not has_gaze(spec)
    assert published_as(spec, clips) is None


@pytest.mark.parametrize(
    ("file", "text", "reason"),
    [
        ("vault/c.seq", "", r"c\.seq: is in no list"),
        ("diving_platfrom_10m/a_1_2.avi", "", "the same name"),
        ("train_test_split/test/x.txt", "gone", r"x\.txt: lists 'gone'"),
        ("train_test_split/test/x.txt", "a_1_2", "both splits"),
    ],
)
def test_lists_and_folders_must_agree(tmp_path, file, text, reason):
    spec = write(tmp_path)
    (tmp_path / file).write_text(text)
    with pytest.raises(InputError, match=reason):
        read_clips(spec)


def test_real_names(tmp_path, real_data):
    spec = write(tmp_path, (real_data / "formats/olympic_sports_clips.txt").read_text().split())
    clips = read_clips(spec)
    assert published_as(spec, clips) == "olympic_sports"
    assert published_as(spec, clips[1:]) is None
