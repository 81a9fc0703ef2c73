#include "godot.h"

#define HASH_OF_NOTIFICATION 4023243586

struct Godot godot;

Name name_new(const char *text)
{
    Name name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void name_free(Name *name)
{
    godot.variant_get_ptr_destructor(TYPE(STRING_NAME))(name);
}

bool name_is(const Name *name, const char *text)
{
    Name other = name_new(text);
    bool is_equal = other.opaque == name->opaque;
    name_free(&other);
    return is_equal;
}

String string_new(const char *text)
{
    String string;
    godot.string_new_with_utf8_chars(&string, text);
    return string;
}

void string_free(String *string)
{
    godot.variant_get_ptr_destructor(TYPE(STRING))(string);
}

void variant_of_text(Variant *variant, const char *text)
{
    String string = string_new(text);
    godot.get_variant_from_type_constructor(TYPE(STRING))(variant, &string);
    string_free(&string);
}

void variant_of_numbers(Variant *variant, GDExtensionVariantType type, const float *values, int count)
{
    if (type == TYPE(INT) || type == TYPE(FLOAT)) {
        double number = values[0];
        int64_t whole = type == TYPE(INT) ? (int64_t)number : 0;
        godot.get_variant_from_type_constructor(type)(variant, type == TYPE(INT) ? (void *)&whole : &number);
        return;
    }
    GDExtensionCallError error;
    godot.variant_construct(type, variant, NULL, 0, &error);
    Name append = name_new("append");
    for (int i = 0; i < count; i++) {
        Variant item, result;
        GDExtensionBool is_valid, is_outside;
        godot.get_variant_from_type_constructor(TYPE(FLOAT))(&item, &(double){values[i]});
        if (type == TYPE(PACKED_FLOAT32_ARRAY))
            godot.variant_call(variant, &append, (GDExtensionConstVariantPtr[]){&item}, 1, &result, &error);
        else
            godot.variant_set_indexed(variant, i, &item, &is_valid, &is_outside);
    }
    name_free(&append);
}

void variant_text(const Variant *variant, char *text, size_t size)
{
    String string = string_new("");
    godot.variant_stringify(variant, &string);
    size_t length = (size_t)godot.string_to_utf8_chars(&string, text, (GDExtensionInt)size - 1);
    text[length < size ? length : size - 1] = '\0';
    string_free(&string);
}

static bool read_number(const Variant *variant, float *value)
{
    GDExtensionVariantType type = godot.variant_get_type(variant);
    if (type != TYPE(BOOL) && type != TYPE(INT) && type != TYPE(FLOAT))
        return false;
    double number;
    godot.get_variant_to_type_constructor(TYPE(FLOAT))(&number, (Variant *)variant);
    *value = (float)number;
    return true;
}

int variant_numbers(const Variant *variant, float *values, int most)
{
    if (most > 0 && read_number(variant, values))
        return 1;
    for (int count = 0;; count++) {
        Variant item;
        GDExtensionBool is_valid, is_outside;
        godot.variant_get_indexed(variant, count, &item, &is_valid, &is_outside);
        bool is_read = is_valid && count < most && read_number(&item, &values[count]);
        godot.variant_destroy(&item);
        if (!is_read)
            return is_outside ? count : -1;
    }
}

void call_method(GDExtensionObjectPtr object, const char *class_name, const char *method, GDExtensionInt hash,
                 const GDExtensionConstTypePtr *arguments, void *result)
{
    Name names[] = {name_new(class_name), name_new(method)};
    godot.object_method_bind_ptrcall(godot.classdb_get_method_bind(&names[0], &names[1], hash), object,
                                     arguments, result);
    name_free(&names[0]);
    name_free(&names[1]);
}

GDExtensionObjectPtr object_new(const char *parent, const char *class_name, void *instance, bool notify)
{
    Name names[] = {name_new(parent), name_new(class_name)};
    GDExtensionObjectPtr object = godot.classdb_construct_object2(&names[0]);
    godot.object_set_instance(object, &names[1], instance);
    name_free(&names[0]);
    name_free(&names[1]);
    const GDExtensionConstTypePtr postinitialize[] = {&(int64_t){0}, &(GDExtensionBool){false}};
    if (notify)
        call_method(object, "Object", "notification", HASH_OF_NOTIFICATION, postinitialize, NULL);
    return object;
}

void register_class(const char *class_name, const char *parent,
                    const GDExtensionClassCreationInfo4 *functions)
{
    Name names[] = {name_new(class_name), name_new(parent)};
    godot.classdb_register_extension_class4(godot.library, &names[0], &names[1], functions);
    name_free(&names[0]);
    name_free(&names[1]);
}

void report_error(const char *text)
{
    godot.print_error(text, "AudioStreamUnsampled", "unsampled", 0, false);
}
