/* The little of Godot's C interface that the add-on needs. */
#pragma once

#include <stddef.h>

#include <gdextension_interface.h>
#include <stdbool.h>

/* Godot's own types, by their size. That of a Variant is enough for a build with doubles. */
typedef struct {
    uint64_t opaque[5];
} Variant;
typedef struct {
    void *opaque;
} String;
typedef struct {
    void *opaque; /* the same for equal names */
} Name;

#define GODOT_FUNCTIONS                                                                                      \
    X(ClassdbConstructObject2, classdb_construct_object2)                                                    \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                                         \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                     \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                          \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                   \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                      \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                          \
    X(GlobalGetSingleton, global_get_singleton)                                                              \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                                   \
    X(ObjectSetInstance, object_set_instance)                                                                \
    X(PrintError, print_error)                                                                               \
    X(RefSetObject, ref_set_object)                                                                          \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                           \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                    \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                               \
    X(VariantCall, variant_call)                                                                             \
    X(VariantConstruct, variant_construct)                                                                   \
    X(VariantDestroy, variant_destroy)                                                                       \
    X(VariantGetIndexed, variant_get_indexed)                                                                \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                   \
    X(VariantGetType, variant_get_type)                                                                      \
    X(VariantSetIndexed, variant_set_indexed)                                                                \
    X(VariantStringify, variant_stringify)

extern struct Godot {
#define X(type, name) GDExtensionInterface##type name;
    GODOT_FUNCTIONS
#undef X
    GDExtensionClassLibraryPtr library;
} godot;

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

Name name_new(const char *text);
void name_free(Name *name);
bool name_is(const Name *name, const char *text);
String string_new(const char *text);
void string_free(String *string);

/* The first two fill a Variant that holds nothing. */
void variant_of_text(Variant *variant, const char *text);
void variant_of_numbers(Variant *variant, GDExtensionVariantType type, const float *values, int count);

void variant_text(const Variant *variant, char *text, size_t size);

/* The numbers in a number, a vector or an array. Returns how many, or -1 for anything else or too many. */
int variant_numbers(const Variant *variant, float *values, int most);

/* Calls a method of the engine's. Its hash is in extension_api.json. */
void call_method(GDExtensionObjectPtr object, const char *class_name, const char *method, GDExtensionInt hash,
                 const GDExtensionConstTypePtr *arguments, void *result);

/* An object of one of the add-on's classes, with `instance` as its part in C. */
GDExtensionObjectPtr object_new(const char *parent, const char *class_name, void *instance, bool notify);

void register_class(const char *class_name, const char *parent,
                    const GDExtensionClassCreationInfo4 *functions);
void report_error(const char *text);
