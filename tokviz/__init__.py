"""See how a tokenizer is learned, merge by merge, and why it splits a text as it does.

`__init__.pyi` lists the public names. Each is imported when it is first used, so that the app starts quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
