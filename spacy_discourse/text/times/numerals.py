"""Whole numbers in Arabic or Chinese numerals."""

DIGITS = "0123456789〇○零一二两三四五六七八九"
_VALUES = dict(zip(DIGITS, [*range(10), 0, 0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9], strict=True))
_VALUES |= {"O": 0, "Ο": 0, "元": 1, "正": 1}
_UNITS = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}


def to_number(numeral: str) -> int:
    """Reads both 二〇二四 and 二十四."""
    total = digits = 0
    for char in numeral:
        if char in _UNITS:
            total, digits = total + (digits or 1) * _UNITS[char], 0
        else:
            digits = digits * 10 + _VALUES[char]
    return total + digits
