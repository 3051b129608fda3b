"""Parquet. Each field becomes a column, with a dotted name if it is nested."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from tokviz.corpus.reading.files import Budget, File
from tokviz.corpus.reading.table import Table
from tokviz.errors import TokvizError


def read_parquet(file: File, budget: Budget) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns: defaultdict[str, list[str]] = defaultdict(list)
    try:
        metadata = pq.read_metadata(pa.BufferReader(file.data))
        groups = [metadata.row_group(group) for group in range(metadata.num_row_groups)]
        chunks = [group.column(column) for group in groups for column in range(group.num_columns)]
        size = sum(chunk.total_uncompressed_size + 8 * chunk.num_values for chunk in chunks)
        budget.spend(file.name, size - len(file.data), unpacked=True)
        # As dictionaries, a long text that is repeated a million times is held once until it is measured.
        reader = pq.ParquetFile(
            pa.BufferReader(file.data), read_dictionary={chunk.path_in_schema for chunk in chunks}
        )
        for group in range(len(groups)):
            table = reader.read_row_group(group)
            table.validate(full=True)
            for name, column in zip(table.column_names, table.columns, strict=True):
                for array in column.chunks:
                    for path, cells in _leaves(name, array):
                        columns[path] += cells
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        raise TokvizError(
            "{name} is a damaged or incomplete Parquet file. Export it again.", name=file.name
        ) from error
    return Table(dict(columns))


def _leaves(path: str, array: Any) -> Iterator[tuple[str, list[str]]]:
    import pyarrow as pa

    if pa.types.is_struct(array.type):
        for field, child in zip(array.type, array.flatten(), strict=True):
            yield from _leaves(f"{path}.{field.name}", child)
    elif pa.types.is_map(array.type):
        yield from _leaves(path, array.items)
    elif pa.types.is_nested(array.type):
        yield from _leaves(path, array.flatten())
    elif pa.types.is_dictionary(array.type):
        for _path, values in _leaves(path, array.dictionary):
            yield path, ["" if index is None else values[index] for index in array.indices.to_pylist()]
    else:
        try:
            yield path, array.cast(pa.large_string()).fill_null("").to_pylist()
        except pa.ArrowException:
            return  # images and other bytes that are not text
