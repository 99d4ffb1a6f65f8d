/* Loads engines\saltus.dll and calls it as CheckerBoard does: with its buffer sizes, and with each
 * search on a thread of its own. It writes its games to games.pdn, for another program to check.
 * With an argument, it only looks for the options that an earlier run has set. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { WHITE = 1, BLACK = 2, MAN = 4, KING = 8 };
enum { DRAW, WIN, LOSS, UNKNOWN };
enum { RESET = 1, EXACT = 2, THOUSANDTHS = 4, HUNDREDTHS = 8, TENTHS = 12 };
#define ENDLESS 8.6e6
#define PATIENCE_MS 120000
/* The ANSI bytes of a folder that the script fills with tables. */
#define TABLES "d\xe9j\xe0 vu"

typedef struct { int x, y; } Place;
typedef struct { int jumps, new_piece, old_piece; Place from, to, path[12], taken[12]; int taken_pieces[12]; } Move;
typedef struct {
    int board[8][8], color, info, moreinfo, playnow, result;
    double maxtime, seconds;
    char status[1024];
    Move move;
} Search;

static int (WINAPI *getmove)(int[8][8], int, double, char *, int *, int, int, Move *);
static int (WINAPI *enginecommand)(const char *, char *);
static char reply[1024];

#define CHECK(claim, detail) \
    ((claim) || (printf("line %d: not so: %s (%s)\n", __LINE__, #claim, detail), exit(1), 0))

static HMODULE load(const char *path) {
    HMODULE dll = LoadLibraryA(path);
    CHECK(dll, path);
    getmove = (void *)GetProcAddress(dll, "getmove");
    enginecommand = (void *)GetProcAddress(dll, "enginecommand");
    CHECK(getmove && enginecommand, path);
    return dll;
}

static void expect(const char *command, int result, const char *start) {
    memset(reply, '#', sizeof reply);
    CHECK(enginecommand(command, reply) == result, reply);
    CHECK(strncmp(reply, start, strlen(start)) == 0 && strlen(reply) < 256, reply);
    CHECK(reply[256] == '#', "the smallest buffer was overrun");
}

static int number(Place at) { return 4 * at.y + 4 - at.x / 2; }

static int *square(Search *search, int number) {
    int y = (number - 1) / 4;
    return &search->board[6 - (number - 1) % 4 * 2 + y % 2][y];
}

/* A letter for each square in turn: b, w, their capitals for kings, or a dot. */
static Search set_up(const char *squares, int color, double maxtime) {
    Search search = {.color = color, .maxtime = maxtime, .info = RESET};
    for (int at = 0; squares[at]; at++) {
        int side = tolower(squares[at]) == 'b' ? BLACK : WHITE, kind = isupper(squares[at]) ? KING : MAN;
        *square(&search, at + 1) = squares[at] == '.' ? 0 : side | kind;
    }
    return search;
}

static Search at_start(double maxtime) { return set_up("bbbbbbbbbbbb........wwwwwwwwwwww", BLACK, maxtime); }

static DWORD WINAPI think(void *argument) {
    Search *it = argument;
    ULONGLONG began = GetTickCount64();
    it->result = getmove(it->board, it->color, it->maxtime, it->status, &it->playnow, it->info, it->moreinfo, &it->move);
    it->seconds = (GetTickCount64() - began) / 1e3;
    return 0;
}

static HANDLE begin(Search *search) { return CreateThread(NULL, 100000, think, search, 0, NULL); }

static void await(HANDLE thread) {
    CHECK(WaitForSingleObject(thread, PATIENCE_MS) == WAIT_OBJECT_0, "the search does not end");
    CloseHandle(thread);
}

/* The board that comes back must be the one that the described move makes. */
static void check_move(Search before, Search *after) {
    Move *move = &after->move;
    CHECK(move->old_piece & before.color, after->status);
    CHECK(before.board[move->from.x][move->from.y] == move->old_piece, after->status);
    before.board[move->from.x][move->from.y] = 0;
    for (int jump = 0; jump < move->jumps; jump++) {
        int *taken = &before.board[move->taken[jump].x][move->taken[jump].y];
        CHECK(*taken == move->taken_pieces[jump], after->status);
        *taken = 0;
    }
    before.board[move->to.x][move->to.y] = move->new_piece;
    CHECK(memcmp(before.board, after->board, sizeof before.board) == 0, after->status);
}

static void play(Search *search) {
    Search before = *search;
    await(begin(search));
    check_move(before, search);
}

static void refuse(Search search, const char *start, int result) {
    Search before = search;
    await(begin(&search));
    CHECK(search.result == result && strncmp(search.status, start, strlen(start)) == 0, search.status);
    CHECK(memcmp(before.board, search.board, sizeof before.board) == 0, search.status);
}

static void start_history(char *history, Search *search) {
    history += sprintf(history, "set gamehist %c", search->color == BLACK ? 'B' : 'W');
    for (int side = WHITE; side <= BLACK; side++) {
        history += sprintf(history, ":%c", side == BLACK ? 'B' : 'W');
        for (int at = 1; at <= 32; at++)
            if (*square(search, at) & side)
                history += sprintf(history, "%s%d,", *square(search, at) & KING ? "K" : "", at);
        if (history[-1] == ',') *--history = 0;
    }
}

/* Plays until a side has no move, or 80 plies have passed with only kings' steps. */
static void play_game(FILE *pdn, Search search, const char *name) {
    char history[2048];
    start_history(history, &search);
    fprintf(pdn, "[Event \"%s\"]\n[FEN \"%s\"]\n", name, history + strlen("set gamehist "));
    int plies = 0, claim = UNKNOWN;
    for (int quiet = 0; quiet < 80; plies++) {
        expect(history, 1, "");
        Search before = search;
        await(begin(&search));
        if (strstr(search.status, "no legal move")) {
            CHECK(search.result == LOSS && claim == WIN, search.status);
            break;
        }
        check_move(before, &search);
        Move *move = &search.move;
        fprintf(pdn, "%d", number(move->from));
        for (int jump = 1; jump < move->jumps; jump++) fprintf(pdn, "x%d", number(move->path[jump]));
        fprintf(pdn, "%c%d\n", move->jumps ? 'x' : '-', number(move->to));
        search.color ^= WHITE | BLACK, search.info &= ~RESET, claim = search.result;
        quiet = move->jumps || move->old_piece & MAN ? 0 : quiet + 1;
        if (quiet) sprintf(strchr(history, 0), " %d-%d", number(move->from), number(move->to));
        else start_history(history, &search);
    }
    fprintf(pdn, "*\n\n");
    printf("%s: %d plies, and then: %s\n", name, plies, search.status);
}

static void commands(void) {
    expect("name", 1, "saltus ");
    expect("about", 1, "saltus ");
    expect("help", 1, "saltus.htm");
    CHECK(GetFileAttributesA("engines\\saltus.htm") != INVALID_FILE_ATTRIBUTES, reply);
    expect("get gametype", 1, "21");
    expect("get movelist B:W1:B", 0, "?");
    expect("get dbmbytes", 0, "?");
    expect(NULL, 0, "?");
    CHECK(enginecommand("name", NULL) == 1, "no buffer");
    expect("set hashsize lots", 0, "error: ");
    char command[5000] = "set dbpath ";
    memset(strchr(command, 0), 0xe9, 4000);
    expect(command, 0, "error: ");
    expect("set hashsize 32", 1, "");
    expect("set dbpath " TABLES, 1, "");
}

static void bad_boards(void) {
    Search search = at_start(0.01);
    search.board[0][4] = 7;
    refuse(search, "error: 7 is no piece", UNKNOWN);
    search.board[0][4] = 0, search.board[0][3] = BLACK | MAN;
    refuse(search, "error: ", UNKNOWN);
    refuse(set_up("w..........b", BLACK, 0.01), "error: ", UNKNOWN);
    refuse(set_up("b..........w", 0, 0.01), "error: 0 is no colour", UNKNOWN);
    refuse(at_start(NAN), "error: NaN is no time", UNKNOWN);
    refuse(set_up("b", WHITE, 0.01), "there is no legal move", LOSS);
    CHECK(getmove(NULL, BLACK, 0.01, NULL, NULL, 0, 0, NULL) == UNKNOWN, "no board");
    search = at_start(0.01);
    CHECK(getmove(search.board, BLACK, 0.01, NULL, NULL, 0, 0, NULL) == UNKNOWN, "only a board");
}

/* A busy machine can make any search late, so only the least time is checked. */
static void time_modes(void) {
    struct { const char *name; double maxtime, least; int info; unsigned moreinfo; } modes[] = {
        {"0.3 s on average", 0.3, 0.28, 0, 0},
        {"0.3 s exactly", 0.3, 0.28, EXACT, 0},
        {"33 s + 0, in thousandths", ENDLESS, 0.5, THOUSANDTHS, 33000u << 16},
        {"2 s + 1 s, in hundredths", ENDLESS, 0.15, HUNDREDTHS, 200 << 16 | 100},
        {"5 s + 0.1 s, in tenths", ENDLESS, 0.08, TENTHS, 50 << 16 | 1},
        {"an empty clock", ENDLESS, 0, THOUSANDTHS, 5 << 16},
    };
    for (size_t mode = 0; mode < ARRAYSIZE(modes); mode++) {
        Search search = at_start(modes[mode].maxtime);
        search.info = modes[mode].info, search.moreinfo = (int)modes[mode].moreinfo;
        play(&search);
        printf("%s: %.2f s: %s\n", modes[mode].name, search.seconds, search.status);
        CHECK(search.seconds >= modes[mode].least && search.result == UNKNOWN, search.status);
    }
}

static void interruption(void) {
    Search search = at_start(ENDLESS);
    HANDLE thread = begin(&search);
    for (int waited = 0, depth = 0; depth < 12; waited += 10) {
        CHECK(waited < PATIENCE_MS, search.status);
        Sleep(10);
        char *shown = strstr(search.status, "depth ");
        if (shown) depth = atoi(shown + strlen("depth "));
    }
    expect("get gametype", 1, "21");
    expect("set hashsize 16", 1, "");
    CHECK(WaitForSingleObject(thread, 0) == WAIT_TIMEOUT, search.status);
    ULONGLONG asked = GetTickCount64();
    search.playnow = 1;
    await(thread);
    printf("play now: a move after %d ms: %s\n", (int)(GetTickCount64() - asked), search.status);
    check_move(at_start(0), &search);

    search = at_start(ENDLESS);
    search.playnow = 1;
    play(&search);
}

int main(int count, char **) {
    HMODULE dll = load("engines\\saltus.dll");
    if (count > 1) {
        expect("get hashsize", 1, "16");
        expect("get dbpath", 1, TABLES);
        CHECK(CopyFileA("engines\\saltus.dll", "engines\\second.dll", FALSE), "no copy");
        load("engines\\second.dll");
        expect("get hashsize", 1, "64");
        /* It is freed while it builds its tables. */
        Search search = at_start(0.01);
        play(&search);
        FreeLibrary(GetModuleHandleA("second.dll"));
        Sleep(500);
        return 0;
    }
    commands();
    bad_boards();

    FILE *pdn = fopen("games.pdn", "w");
    play_game(pdn, at_start(0.01), "10 ms a move");
    Search search = set_up("bbbbbbbb............wwwwwwwwwwww", WHITE, ENDLESS);
    search.info |= THOUSANDTHS, search.moreinfo = 400 << 16 | 10;
    expect("set searchthreads 2", 1, "");
    play_game(pdn, search, "at odds, on a clock");
    expect("set searchthreads 1", 1, "");
    fclose(pdn);

    search = set_up(".....W..W.....B", WHITE, ENDLESS);
    play(&search);
    CHECK(search.result == WIN && strstr(search.status, "win in 27"), search.status);

    expect("set book 0", 1, "");
    time_modes();
    interruption();
    FreeLibrary(dll);
    return 0;
}
