// The names in the folder that fuzz, triage and ci write.
#pragma once

#define CAMPAIGN_FILE "campaign.json" // counts, buckets, opcode coverage and a timeline
#define FINDINGS_FOLDER "findings"    // the smallest program of each bucket
#define UNSORTED_FOLDER "unsorted"    // programs that failed, and were not put in a bucket
#define QUEUE_FOLDER "queue"          // the seeds
#define DOUBTS_FOLDER                                                                              \
    "doubts" // programs on which backstop failed, or QEMU disagreed with its model
#define TRIAGE_FILE "triage.json"
#define GROUPS_FOLDER "groups"   // each group's reduced case
#define SEND_FOLDER "send"       // a folder for each group, with its test, program and patch
#define RULES_FILE "rules.jsonl" // the prover's results
#define CASES_FILE "replay.jsonl"
