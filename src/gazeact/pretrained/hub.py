"""Where a pretrained network's files are."""

from pathlib import Path

from gazeact.errors import InputError

FILES = ("config.json", "model.safetensors")


def weight_files(name: str) -> list[Path]:
    """The `FILES` in a folder, or else those of a name on the model hub, which caches them."""
    if Path(name).is_dir():
        files = [Path(name, file) for file in FILES]
        if not all(file.is_file() for file in files):
            raise InputError(f"{name}: a pretrained network's folder needs {' and '.join(FILES)}")
        return files

    from huggingface_hub import hf_hub_download  # slow to import

    try:
        return [Path(hf_hub_download(name, file)) for file in FILES]
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{name}: not a folder, and the model hub says: {cause}") from error
