# The version is written once, in variants/all.h, and read from the header made of it.
version=$(sed -n 's/^#define SPARR_VERSION_[A-Z]* //p' sparsearray.h | paste -s -d . -)
