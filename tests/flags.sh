# The compiler flags that several groups of checks share.

# The warnings that users may have on; the header raises none of them.
STRICT='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Werror'
SANITIZE='-g -fsanitize=address,undefined -fno-sanitize-recover=all'
