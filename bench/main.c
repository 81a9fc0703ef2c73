/* Usage: bench LIBRARY_FOLDER BOOK_WIND.pd ROUNDS [NAME | PATCH.pd | TELEMETRY.txt]...
 *
 * Times every object and scene, or those named, and any other patches. Telemetry is played by offroad~.
 * It writes its scratch files into the working folder.
 *
 * Each file calls only those after it: main, report, hosts, trial, subjects, files. */
#include "files.h"
#include "hosts.h"
#include "report.h"
#include <stdlib.h>
#include <string.h>

enum { LIBRARY = 1, BOOK, ROUNDS, FIRST_WORD };

int main(int argc, char **argv)
{
    int rounds = argc < FIRST_WORD ? 0 : (int)strtol(argv[ROUNDS], NULL, 10);
    if (argc > MOST_SUBJECTS || rounds < 1)
        give_up("usage", "bench LIBRARY_FOLDER BOOK_WIND.pd ROUNDS [NAME | PATCH.pd | TELEMETRY.txt]...");
    hosts_init(argv[LIBRARY]);
    const Subject *chosen[MOST_SUBJECTS];
    int count = find_subjects(argv[LIBRARY], chosen);
    for (int i = FIRST_WORD; i < argc; i++)
        count = strchr(argv[i], '.') ? count : 0; /* a name picks; a file only adds */
    for (int i = FIRST_WORD; i < argc; i++) {
        const Subject *subject = subject_for(argv[i]);
        chosen[count++] = subject;
    }
    report(subject_for(argv[BOOK]), chosen, count, rounds);
    return 0;
}
