"""Rasters that are given as paths. rioxarray reads them."""

import os
from pathlib import Path
from typing import Any

from quintet._diagnostics import optional_module

_CHUNK_SIDE = 2048


def open_raster(given: os.PathLike[str], *, lazy: bool, colours: bool) -> Any:
    """The raster as a DataArray of its stored cells: in memory, or in chunks if `lazy`."""
    rioxarray = optional_module("rioxarray", "reading a raster from a path")
    rasterio = optional_module("rasterio", "reading a raster from a path")
    path = Path(given).resolve(strict=True)  # GDAL would take some names for a network source.
    try:
        with rasterio.open(path) as file:
            flags = file.mask_flag_enums[0] if file.count else ()
    except rasterio.RasterioIOError as error:
        raise ValueError(
            f"cannot open {str(given)!r} as a raster: {error} "
            "Read a vector file first, as with geopandas.read_file."
        ) from None
    # rioxarray heeds a mask band only when it may turn the cells into floating point.
    masked = rasterio.enums.MaskFlags.per_dataset in flags and not colours
    if lazy:
        chunks = {"band": -1, "y": _CHUNK_SIDE, "x": _CHUNK_SIDE}
        return rioxarray.open_rasterio(path, masked=masked, chunks=chunks, lock=False, cache=False)
    raster = rioxarray.open_rasterio(path, masked=masked)
    if isinstance(raster, list):
        raise ValueError(f"{str(given)!r} holds several rasters; open it, and pick one")
    with raster:
        return raster.load()
