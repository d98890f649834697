"""Why a library that is installed may not load. Set-up asks too, on a bare Python as old as 3.8."""

import ctypes
import sys

from referee.errors import RefereeError

REINSTALL = "Usuń folder „.venv” z folderu sędziego i uruchom go ponownie: zainstaluje się od nowa."
NO_VISUAL_CPP = (
    "Brakuje aktualnej biblioteki Microsoft Visual C++, bez której nie słyszę ani nie mówię. Pobierz ją spod "
    "adresu https://aka.ms/vc14/vc_redist.x64.exe, zainstaluj i uruchom mnie ponownie."
)


def lacks_visual_cpp() -> bool:
    """ONNX Runtime and eSpeak need it on Windows, and neither their wheels nor Python bring it."""
    if sys.platform == "win32":
        try:
            for name in ("msvcp140.dll", "msvcp140_1.dll"):
                ctypes.WinDLL(name)
        except OSError:
            return True
    return False


def require_onnx_runtime() -> None:
    """Called before a model or a voice is fetched or opened, so that its files don't get the blame."""
    try:
        import onnxruntime  # noqa: F401
    except ImportError as error:
        # Windows says this of a Visual C++ runtime that is too old as well as of a missing one.
        if "DLL load failed" in str(error):
            raise RefereeError(NO_VISUAL_CPP) from None
        raise RefereeError(f"Biblioteka ONNX Runtime nie działa ({error}). {REINSTALL}") from None
