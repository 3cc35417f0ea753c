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

    from huggingface_hub import hf_hub_download, try_to_load_from_cache  # slow to import

    try:
        cached = [try_to_load_from_cache(name, file) for file in FILES]
        if all(isinstance(path, str) for path in cached):  # spares a request for every command
            return [Path(str(path)) for path in cached]
        return [Path(hf_hub_download(name, file)) for file in FILES]
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{name}: not a folder, and the model hub says: {cause}") from error
