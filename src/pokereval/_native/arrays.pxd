# How compiled code takes arrays. A typed memoryview would add seconds to the build of each module that has one.
cimport numpy as cnp


cdef inline const void *kept_data(list owner, array, int type_number) except NULL:
    """The data of `array` as contiguous items of a type, alive as long as `owner` is."""
    array = cnp.PyArray_FROM_OTF(array, type_number, cnp.NPY_ARRAY_IN_ARRAY | cnp.NPY_ARRAY_FORCECAST)
    owner.append(array)
    return cnp.PyArray_DATA(array)


cdef inline void *data_of(cnp.ndarray array, int type_number) except NULL:
    """The data of an array that must be contiguous items of a type already."""
    if not (cnp.PyArray_ISCARRAY_RO(array) and cnp.PyArray_EquivTypenums(cnp.PyArray_TYPE(array), type_number)):
        raise TypeError("not a contiguous array of the type expected")
    return cnp.PyArray_DATA(array)


cdef inline void *on_cache_line(void *room) noexcept nogil:
    """The first address that starts one, which is at most 63 bytes on."""
    return <char *>room + (-<size_t>room & 63)
