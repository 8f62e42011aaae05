// The parts of the page. Each appends a <section>, or nothing if there is no data for it.
#pragma once

#include "triage/report/data.h"

void section_answer(GString *page, const ReportData *data);
void section_bugs(GString *page, const ReportData *data);
void section_cases(GString *page, const ReportData *data);
void section_rules(GString *page, const ReportData *data);
void section_campaign(GString *page, const ReportData *data);
void section_opcodes(GString *page, const ReportData *data);
