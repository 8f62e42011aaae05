#include "verify/hexagon/opcodes.h"

#include "verify/hexagon/code.h"
#include "verify/hexagon/isa/instruction.h"

void hex_modelled_opcodes(GPtrArray *opcodes) {
    for (unsigned i = 0; i < hex_forms()->len; i++)
        g_ptr_array_add(opcodes, (void *)((const HexForm *)hex_forms()->pdata[i])->meaning->syntax);
}

void hex_opcodes_of(const MachineCode *code, GPtrArray *opcodes) {
    const GPtrArray *packets = ((const Code *)code)->packets;
    for (unsigned i = 0; i < packets->len; i++) {
        const HexPacket *packet = packets->pdata[i];
        for (unsigned k = 0; k < packet->count; k++)
            if (packet->instructions[k]->meaning)
                g_ptr_array_add(opcodes, (void *)packet->instructions[k]->meaning->syntax);
    }
}
