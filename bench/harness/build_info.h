/* What the build knows and the program records. scripts/build.sh writes the definitions. */
#ifndef BUILD_INFO_H
#define BUILD_INFO_H

extern const char build_name[];      /* the compiler and the flags that the user chose */
extern const char build_compiler[];  /* its command */
extern const char build_flags[];     /* every flag that can change the code */
extern const char build_version[];   /* of sparsearray.h */
extern const char build_checksum[];  /* of sparsearray.h, by cksum(1) */
extern const char build_workloads[]; /* those to run, with a space on each side; empty for all */

/* The command that compiles a C file to a scratch object from the top directory, less that file.
 * A zero ends each word, and an empty word ends them all. */
extern const char build_command[];

#endif
