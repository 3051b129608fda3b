"""Two ways to write a byte in a vocabulary.

Byte-level BPE writes each byte as one printable character: a space is `Ġ`, and 안 is `ìķĪ`.
Byte fallback has a token such as `<0xEC>` for each byte, and uses them only for a character that it lacks.
"""

_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]

BYTE_OF_SYMBOL = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + index): byte for index, byte in enumerate(_OTHERS)
}
_SYMBOL_OF_BYTE = {byte: symbol for symbol, byte in BYTE_OF_SYMBOL.items()}
BYTE_OF_FALLBACK = {f"<0x{byte:02X}>": byte for byte in range(256)}


def symbols_of(raw: bytes) -> str:
    return raw.decode("latin-1").translate(_SYMBOL_OF_BYTE)


def bytes_of(token: str) -> bytes:
    """The bytes that a byte-level token stands for. A special token stands for its own text."""
    try:
        return bytes(BYTE_OF_SYMBOL[symbol] for symbol in token)
    except KeyError:
        return token.encode()


def fallback_tokens(text: str) -> list[str]:
    """
    >>> fallback_tokens("차")
    ['<0xEC>', '<0xB0>', '<0xA8>']
    """
    return [f"<0x{byte:02X}>" for byte in text.encode()]
