from datetime import date

import pandas as pd
import pytest

from spacy_discourse.results.dates import read_date


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-05T10:30:00+08:00",
        "2024/3/5 上午 10:00:00",
        "2024-03-05 下午3:00",
        "2024年3月5日10时30分",
        "2024年3月5日 星期二",
        "2024年3月5日（周二）09:00",
        "20240305103000",
        "20240305.0",
    ],
)
def test_a_day_with_what_people_write_after_it(written):
    assert read_date(written) == date(2024, 3, 5)


@pytest.mark.parametrize("missing", [None, " ", "NA", "NULL", float("nan"), pd.NA, pd.NaT])
def test_missing_dates(missing):
    assert read_date(missing) is None


@pytest.mark.parametrize(
    "written", ["2024-03", "2024-03-051:00", "2024030510", "1709600000000", "2024-03-05至03-08"]
)
def test_what_is_no_single_day_is_refused(written):
    with pytest.raises(ValueError, match="Cannot read the date"):
        read_date(written)
