// The few parts of CS50's library that this game uses, written anew so that nothing need be installed.
#ifndef CS50_H
#define CS50_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef char *string;

// Asks until a line holds a whole number. At the end of the input, the program ends.
static inline int read_whole_number(void)
{
    char line[256], rest;
    int number;
    while (fgets(line, sizeof line, stdin))
    {
        if (sscanf(line, "%d %c", &number, &rest) == 1)
            return number;
        printf("Retry: ");
    }
    exit(0);
}

#define GetInt() read_whole_number()
#define get_int(...) (printf("%s", "" __VA_ARGS__), read_whole_number())

#endif
