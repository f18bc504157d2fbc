/* Whole games on 4x4 by the exported bot.c, linked to this: ./play GAMES SEED. Each line gives a score, moves and seconds. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int best_move(int board[4][4]);

static uint64_t state;

/* A number below `count`, from the high bits of Knuth's linear congruential generator. */
static int draw(int count) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 32) * (uint64_t)count >> 32);
}

static int *cell_of(int board[4][4], int move, int line, int step) {
    const int place = move % 2 ? 3 - step : step;
    return move < 2 ? &board[line][place] : &board[place][line];
}

/* Makes the move, and gives its points. */
static int slide(int board[4][4], int move) {
    int points = 0;
    for (int line = 0; line < 4; line++) {
        for (int step = 0, count = 0, waiting = 0; step < 4; step++) {
            const int tile = *cell_of(board, move, line, step);
            if (tile == 0) continue;
            *cell_of(board, move, line, step) = 0;
            if (tile == waiting) {
                points += *cell_of(board, move, line, count - 1) = 2 * tile;
                waiting = 0;
            } else {
                waiting = *cell_of(board, move, line, count++) = tile;
            }
        }
    }
    return points;
}

static void spawn(int board[4][4]) {
    int empty[16], count = 0;
    for (int cell = 0; cell < 16; cell++) {
        empty[count] = cell;
        count += board[cell / 4][cell % 4] == 0;
    }
    const int cell = empty[draw(count)];
    board[cell / 4][cell % 4] = draw(10) == 0 ? 4 : 2;
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    state = strtoull(arguments[2], NULL, 10);
    for (int game = atoi(arguments[1]); game > 0; game--) {
        int board[4][4] = {{0}}, score = 0, moves = 0;
        const double began = now();
        spawn(board);
        spawn(board);
        for (int move; (move = best_move(board)) >= 0; moves++) {
            score += slide(board, move);
            spawn(board);
        }
        printf("%d %d %.9f\n", score, moves, now() - began);
        fflush(stdout);
    }
    return 0;
}
