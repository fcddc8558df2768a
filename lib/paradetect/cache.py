"""Vectors kept on disk, so that no text is encoded twice by the same model."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from paradetect.files import atomic

CHUNK_TEXTS = 4096
KEPT_INDEXES = 20


def digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:16]


def model_name(source: str | Path) -> str:
    """A model folder may be trained anew under the same name, so its weights' dates count too."""
    weights = [*Path(source).glob("*.safetensors"), *Path(source).glob("int8/model.bin")]
    dates = [path.stat().st_mtime_ns for path in sorted(weights)]
    return f"{Path(source).name}-{digest(f'{source}{dates}').hex()[:8]}"


def index_folder(model: str | Path, file: Path, choices: object) -> Path:
    """Where a file's index is kept. It holds the file's words, so only its owner may read it."""
    from platformdirs import user_cache_path

    root = user_cache_path("paradetect")
    root.mkdir(0o700, parents=True, exist_ok=True)
    folder = root / "search" / f"{model_name(model)}-{digest(f'{file.resolve()}{choices}').hex()}"
    folder.mkdir(parents=True, exist_ok=True)
    folder.touch()
    for old in sorted(folder.parent.iterdir(), key=lambda f: -f.stat().st_mtime)[KEPT_INDEXES:]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def kept_vectors(
    folder: Path | None,
    texts: Sequence[str],
    encode: Callable[[list[str]], np.ndarray],
    progress: Callable[[float], None] | None = None,
    prune: bool = False,
) -> np.ndarray:
    """One float16 vector a text. An interrupted call loses one chunk at most.

    With no `folder`, nothing is kept. With `prune`, stored chunks that hold none of these texts
    are deleted.
    """
    keys = list(map(digest, texts))
    wanted = dict(zip(keys, texts, strict=True))
    known: dict[bytes, np.ndarray] = {}
    unwanted = []
    for path in sorted(folder.glob("[!.]*.npz")) if folder else ():
        try:
            with path.open("rb") as file, np.load(file) as stored:
                held = stored["keys"].tolist()
                if not wanted.keys().isdisjoint(held):
                    known.update(zip(held, stored["vectors"], strict=True))
                elif prune:
                    unwanted.append(path)
        except (BadZipFile, EOFError, ValueError):
            unwanted.append(path)
    for path in unwanted:
        path.unlink(missing_ok=True)
    # Texts of like length share batches, which are then fuller.
    missing = sorted((key for key in wanted if key not in known), key=lambda key: len(wanted[key]))
    for start in range(0, len(missing), CHUNK_TEXTS):
        chunk = missing[start : start + CHUNK_TEXTS]
        vectors = encode([wanted[key] for key in chunk]).astype(np.float16)
        if folder:
            with atomic(folder / f"{chunk[0].hex()}.npz") as draft:
                np.savez(draft, keys=np.array(chunk, "V16"), vectors=vectors)
        known.update(zip(chunk, vectors, strict=True))
        if progress:
            progress((start + len(chunk)) / len(missing))
    return np.array([known[key] for key in keys])
