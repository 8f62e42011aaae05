// The parts of the page. Each appends a <section>, or nothing if the dossier lacks its matter.
#pragma once

#include "fuzz/report/dossier.h"

void section_bugs(GString *page, const Dossier *dossier);
void section_cases(GString *page, const Dossier *dossier);
void section_rules(GString *page, const Dossier *dossier);
void section_campaign(GString *page, const Dossier *dossier);
void section_opcodes(GString *page, const Dossier *dossier);
