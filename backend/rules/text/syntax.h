// The text of a TableGen file as a tree, in which any part can be replaced. It knows as much of the
// language as finding a rule's words takes, and skips the rest.
#pragma once

#include "support/arena.h"

typedef enum SyntaxKind {
    SYNTAX_OTHER, // a value that only TableGen can work out, such as !cast<X>(a # b)
    SYNTAX_NAME,
    SYNTAX_NUMBER,
    SYNTAX_CODE,      // [{ ... }]
    SYNTAX_INSTANCE,  // a class or multiclass, and its arguments
    SYNTAX_LIST,      // of values
    SYNTAX_DAG,       // of arguments, the first of which is the operator
    SYNTAX_ARGUMENT,  // a value, a $name, or both
    SYNTAX_PARAMETER, // of a class or multiclass, with its default
    SYNTAX_FIELD,     // a value that is set in a record's body
    SYNTAX_INCLUDE,
    SYNTAX_DEFINITION, // def, defm, class or multiclass: its parameters, parents and body
    SYNTAX_BLOCK,      // a file; or let, foreach, if or defset with its statements
} SyntaxKind;

typedef struct Syntax Syntax;
struct Syntax {
    SyntaxKind kind;
    const char *start, *end; // a statement starts with the comment above it
    const char *name;        // or NULL; an argument's has no $, and a file's is its path
    const char *type;        // of a parameter; a definition's keyword
    unsigned line;
    Syntax *parent, *first, *next;

    Syntax *replacement;
    const char *preface; // text that goes before a statement
    bool is_removed;
};

#define FOR_EACH_CHILD(child, node)                                                                \
    for (Syntax * (child) = (node)->first; (child); (child) = (child)->next)

// `text` must outlive the tree. Neither fails: TableGen has read the text already, or will.
Syntax *syntax_parse_file(Arena *arena, const char *path, const char *text);
// Reads `text` as something that can take the place of `site`. A definition is kept as text.
Syntax *syntax_parse_for(Arena *arena, const Syntax *site, const char *text);

// What stands in the node's place now. Takes NULL.
Syntax *syntax_current(const Syntax *node);
// As it is now, or NULL if there are too few.
Syntax *syntax_child(const Syntax *node, unsigned index);
// The definition that holds `node`, or NULL; the statement of a file that does; and that file.
Syntax *syntax_definition(const Syntax *node);
Syntax *syntax_statement(const Syntax *node);
Syntax *syntax_file(const Syntax *node);

// The text with every change in it.
const char *syntax_text(Arena *arena, const Syntax *node);
