"""Heights from the colours of web map tiles."""

from typing import Any, Literal, TypeAlias

import numpy as np

from quintet import _core
from quintet._arguments import choice_of
from quintet._attributes import describe_decoded, is_labelled, markers_of
from quintet._encoding import Array, is_lazy

Colours: TypeAlias = Literal["terrain-rgb", "terrarium"]


def decode_colours(image: Any, encoding: str) -> Any:
    """The image as float32 heights. A DataArray stays one, and a Dask array stays lazy."""
    name = choice_of(encoding, _core.COLOUR_ENCODINGS, "encoding")
    labelled = is_labelled(image)
    pixels = image.data if labelled else image
    if not is_lazy(pixels):
        pixels = np.asanyarray(pixels)
    axis = _channel_axis(pixels, image.dims if labelled else ())
    pixels = np.moveaxis(pixels, axis, -1)
    markers = markers_of(image) if labelled else ()
    if is_lazy(pixels):
        meta = np.empty((0, 0), np.float32)
        whole_pixels = pixels.rechunk({2: -1})
        heights = whole_pixels.map_blocks(_decode, name, markers, drop_axis=2, meta=meta)
    else:
        heights = _decode(pixels, name, markers)
    if not labelled:
        return heights
    return describe_decoded(image.isel({image.dims[axis]: 0}, drop=True).copy(data=heights))


def _channel_axis(pixels: Any, dims: tuple[Any, ...]) -> int:
    """Rasters have their channels first, and images have them last."""
    axes = [dims.index("band")] if "band" in dims else [0, 2]
    axes = [axis for axis in axes if pixels.ndim == 3 and pixels.shape[axis] in (3, 4)]
    if not axes or pixels.dtype != np.uint8:
        raise ValueError(
            "encoding needs rows and columns with 3 or 4 channels of uint8, but the grid has "
            f"the shape {pixels.shape} and holds {pixels.dtype}"
        )
    if len(axes) > 1:
        raise ValueError(
            f"in the shape {pixels.shape}, the channels could be first or last; "
            "give a DataArray with a 'band' dimension"
        )
    return axes[0]


def _decode(pixels: Array, encoding: str, markers: tuple[float, ...]) -> Array:
    heights = np.empty(pixels.shape[:2], np.float32)
    _core.decode_colours(encoding, np.ascontiguousarray(pixels), heights)
    if markers or np.ma.is_masked(pixels):
        # A single channel may well hold the nodata value in a pixel that has a height.
        hidden = np.ma.getmaskarray(pixels) | np.isin(np.asarray(pixels), markers)
        heights[hidden[..., :3].all(axis=-1)] = np.nan
    return heights
