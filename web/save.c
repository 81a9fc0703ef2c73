/* What the page needs besides the player: WAV files and loops, made as towav~ makes them. */
#include "files/take.h"

enum { SAMPLE_BYTES = 3 };

/* `frames` holds `fade` more than `count`. A loop leaves out the first `fade`, and ends by fading into them.
 */
void make_loop(Frame *frames, size_t count, size_t fade)
{
    for (int side = 0; side < 2; side++)
        us_take_crossfade(frames + count, frames, fade, side);
}

bool write_wav(const char *path, const Frame *frames, size_t count, int channels, int rate)
{
    Wav wav = {.file = fopen(path, "wb"), .channels = channels, .rate = rate, .bytes = SAMPLE_BYTES};
    if (!wav.file)
        return false;
    bool is_written = us_wav_begin(&wav, count) && us_wav_add(&wav, frames, count) && us_wav_end(&wav);
    return fclose(wav.file) == 0 && is_written;
}
