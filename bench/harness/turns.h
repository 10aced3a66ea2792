/* Lets the programs of several builds run one repetition each in turn, so that a change in the
 * machine's speed affects them all alike. The programs form a ring of pipes: each reads a token of
 * one byte from its standard input, runs while it holds it, and writes it to descriptor 3. */
#ifndef TURNS_H
#define TURNS_H

/* Waits for the first turn. Unless this was called, the other two do nothing. */
void turns_join(void);

/* Lets every other program have a turn. Exits if one of them has failed. */
void turns_yield(void);

/* Passes the token on until the other programs have finished too. */
void turns_leave(void);

#endif
