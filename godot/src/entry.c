/* The door that unsampled.gdextension names. */
#include "classes.h"
#include "core/export.h"

static void initialize(void *unused, GDExtensionInitializationLevel level)
{
    (void)unused;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        playback_register();
        stream_register();
    }
}

static void deinitialize(void *unused, GDExtensionInitializationLevel level)
{
    (void)unused;
    const char *classes[] = {STREAM_CLASS, PLAYBACK_CLASS};
    for (int i = 0; i < 2 && level == GDEXTENSION_INITIALIZATION_SCENE; i++) {
        Name name = name_new(classes[i]);
        godot.classdb_unregister_extension_class(godot.library, &name);
        name_free(&name);
    }
}

EXPORTED GDExtensionBool unsampled_godot_init(GDExtensionInterfaceGetProcAddress find,
                                              GDExtensionClassLibraryPtr library,
                                              GDExtensionInitialization *initialization)
{
    bool has_all = true;
#define X(type, name)                                                                                        \
    has_all &= (godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name)) != NULL;
    GODOT_FUNCTIONS
#undef X
    godot.library = library;
    *initialization =
        (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return has_all;
}
