cimport numpy as cnp


cdef inline const void *kept_data(list owner, array, int type_number) except NULL:
    """The data of `array` as contiguous items of a type, alive as long as `owner` is."""
    array = cnp.PyArray_FROM_OTF(array, type_number, cnp.NPY_ARRAY_IN_ARRAY | cnp.NPY_ARRAY_FORCECAST)
    owner.append(array)
    return cnp.PyArray_DATA(array)
