/* Puts a refusal in words. WebAssembly has no printf. */
#include <stdarg.h>

#include "errors.h"

typedef struct {
    char *at, *last;
} writer;

static void write_letter(writer *out, char letter) {
    if (out->at < out->last) *out->at++ = letter;
}

static void write_text(writer *out, const char *text) {
    while (*text) write_letter(out, *text++);
}

static void write_number(writer *out, long long number) {
    if (number < 0) {
        write_letter(out, '-');
        number = -number;
    }
    if (number > 9) write_number(out, number / 10);
    write_letter(out, (char)('0' + number % 10));
}

static void write_card(writer *out, int card) {
    write_letter(out, PE_RANK_LETTERS[card / 4]);
    write_letter(out, PE_SUIT_LETTERS[card % 4]);
}

static void write_place(writer *out, int place) {
    if (place >= 0) {
        write_text(out, "seat ");
        write_number(out, place);
    } else {
        write_text(out, place == PE_BOARD ? "the board" : place == PE_DEAD ? "the dead cards" : "the hand");
    }
}

int pe_refuse(pokereval_error *error, int status, int card, const char *format, ...) {
    if (!error) return status;
    writer out = {error->message, error->message + sizeof error->message - 1};
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') write_letter(&out, *format);
        else if (*++format == 'd') write_number(&out, va_arg(values, int));
        else if (*format == 'c') write_card(&out, va_arg(values, int));
        else if (*format == 'p') write_place(&out, va_arg(values, int));
        else write_text(&out, va_arg(values, const char *));
    }
    va_end(values);
    *out.at = 0;
    error->card = card;
    return status;
}
