"""A Parquet file as a table. It stores a repeated value once, so a small one may hold gigabytes."""

import itertools
from typing import Any

from lsalab.errors import InputError
from lsalab.readers.tables.table import Table, frame_table
from lsalab.support import limits

# What a row and a value weigh beside their text.
_ROW_BYTES, _VALUE_BYTES = 100, 8
_BATCH_ROWS = 100
_DELTA_TEXT = frozenset({"DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY"})


def parquet_table(data: bytes) -> Table:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError("is Parquet, which needs the parquet extra: pip install pyarrow") from None
    try:
        file = ParquetFile(pyarrow.BufferReader(data))
        about = file.metadata
        groups = map(about.row_group, range(about.num_row_groups))
        chunks = [group.column(place) for group in groups for place in range(about.num_columns)]
        size = _declared_size(about, chunks)
        limits.check_growth(size, len(data))
        if any(not _DELTA_TEXT.isdisjoint(chunk.encodings) for chunk in chunks):
            # pyarrow cannot keep such texts shared, so they are weighed a few at a time.
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                limits.check_growth(size := size + batch.nbytes, len(data))
        else:
            file = ParquetFile(pyarrow.BufferReader(data), read_dictionary=range(about.num_columns))
        table = file.read(use_threads=False)
        size += sum(_text_size(chunk) for column in table.columns for chunk in column.chunks)
        limits.check_growth(size, len(data))
        return frame_table(table.to_pandas(integer_object_nulls=True, use_threads=False))
    except InputError:
        raise
    # The last three come from damage to the notes that pandas leaves in the file.
    except (pyarrow.ArrowException, OSError, ValueError, KeyError, TypeError):
        raise InputError("is a damaged Parquet file") from None


def _declared_size(about: Any, chunks: list[Any]) -> int:
    """Its size before shared texts are written out, told without reading it."""
    limits.check(about.num_rows, limits.TABLE_LINES, "rows")
    limits.check(sum(chunk.num_values for chunk in chunks), limits.TABLE_CELLS, "cells")
    stored = sum(chunk.total_uncompressed_size for chunk in chunks)
    limits.check(stored, limits.FILE_BYTES, "bytes when unpacked")
    widths = itertools.cycle(max(column.length, _VALUE_BYTES) for column in about.schema)
    fixed = sum(chunk.num_values * width for chunk, width in zip(chunks, widths, strict=False))
    return about.num_rows * _ROW_BYTES + stored + fixed


def _text_size(array: Any) -> int:
    """The bytes of its shared texts, counted for each value that uses one."""
    from pyarrow import compute, types

    if types.is_dictionary(array.type):
        lengths = compute.binary_length(array.dictionary).take(array.indices)
        return compute.sum(lengths).as_py() or 0
    if types.is_struct(array.type):
        return sum(map(_text_size, array.flatten()))
    return _text_size(array.values) if hasattr(array, "values") else 0
