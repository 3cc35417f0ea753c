import pandas as pd
import pytest

from gazeact.config.datasets import Dataset
from gazeact.datasets import read
from gazeact.datasets.ucf_sports import FOLDERS
from gazeact.errors import InputError


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return Dataset(layout="ucf_sports", root=root)


def all_clips(root):
    numbers = ((name, n + 1) for name, folder in FOLDERS.items() for n in range(folder.clips))
    return lay_out(root, {f"ucf action/{name}/{n:03d}/a.avi": "" for name, n in numbers})


def test_the_whole_set(tmp_path):
    spec = all_clips(tmp_path)
    clips = read.read_clips(spec)
    assert (len(clips), sum(clip.split == "test" for clip in clips)) == (150, 47)
    assert len({clip.labels for clip in clips}) == 10
    assert read.is_complete_ucf_sports(spec, clips)
    assert not read.is_complete_ucf_sports(spec, clips[1:])
    assert read.read_clips(Dataset(layout="ucf_sports", root=tmp_path / "ucf action")) == clips


def test_jpegs_are_preferred_unless_cropped(tmp_path):
    files = ["001/a.avi", "001/jpeg/1.jpg", "003/a.avi", "003/1.JPG"]
    first, second = read.read_clips(lay_out(tmp_path, {f"Lifting/{name}": "" for name in files}))
    assert (first.name, first.path.name, first.split) == ("Lifting_001", "a.avi", "test")
    assert (second.path.name, second.split, second.fps) == ("003", "train", 10)


@pytest.mark.parametrize(
    ("footage", "frames"),
    [
        (["f_8.jpg", "f_9.jpg", "f_9a.jpg", "f_10.jpg"], [[1, 1], [2, 2], [3, 3], [3, 4]]),
        (["f_9.avi"], [[0, 1], [1, 3], [1, 4]]),
    ],
)
def test_boxes_line_up_with_frames(tmp_path, footage, frames):
    files = dict.fromkeys(footage, "") | {
        "gt/f_9.tif.txt": "1\t0\t5\t5\tlift",
        "gt/f_9a.tif.txt": "2 0 5 5 lift\n",
        "gt/f_10.jpg.txt": "3 0 5 5",
        "gt2/f_9.tif.txt": "9 9 0 0 out of view",
        "gt2/f_10.tif.txt": "4 0 5 5 lift",
    }
    spec = lay_out(tmp_path, {f"Lifting/001/{name}": text for name, text in files.items()})
    clips = read.read_clips(spec)
    assert read.read_boxes(spec, clips)[["frame", "x"]].to_numpy().tolist() == frames
    assert len(read.box_files(spec, clips)) == 5


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([], "holds no clips"),
        (["Lifting/001/gt/1.txt"], "001: expected JPEG frames or one AVI"),
        (["Rowing/001/a.avi"], "Rowing: not a UCF Sports folder"),
        (["Lifting/001/a.avi", "Lifting/1/a.avi"], "clip 'Lifting_001' is both"),
        (["Lifting/001/a.avi", "Lifting/001/gt/1.tif.txt"], "1.tif.txt: expected 'x y w h"),
    ],
)
def test_faults_are_named(tmp_path, files, message):
    spec = lay_out(tmp_path, dict.fromkeys(files, "1 2 3"))
    with pytest.raises(InputError, match=message):
        read.read_boxes(spec, read.read_clips(spec))


def test_split_is_the_published_one(real_data, tmp_path):
    published = pd.read_csv(real_data / "ucf_sports/all_150_clips.csv", index_col="clip")["split"]
    clips = read.read_clips(all_clips(tmp_path))
    assert {clip.name.replace("_", "/"): clip.split for clip in clips} == published.to_dict()


def test_real_boxes_end_with_their_avis(real_data):
    spec = Dataset(layout="ucf_sports", root=real_data / "ucf_sports")
    last = read.read_boxes(spec, read.read_clips(spec)).groupby("clip")["frame"].max()
    assert last[["Riding-Horse_007", "Riding-Horse_012", "Lifting_004"]].tolist() == [56, 35, 122]
