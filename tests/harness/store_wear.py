"""Runs on MicroPython: writes evenings' files to littlefs, and prints each block's erases."""

import json

import vfs

from cardwheel_fw.store.files import Files
from flash_power_cuts import BLOCK_BYTES, ERASED, PAGE_BYTES, Flash, mount, use

_ERASE = 6


class WearingFlash(Flash):
    def __init__(self, blocks):
        super().__init__([bytearray(ERASED) for _ in range(blocks)])
        self.erases = [0] * blocks

    def ioctl(self, request, number):
        if request == _ERASE:
            self.erases[number] += 1
        return super().ioctl(request, number)

    def _change(self, number, offset, data):
        self.blocks[number][offset : offset + len(data)] = data


def main(case_path):
    with open(case_path) as file:
        case = json.load(file)
    flash = WearingFlash(case["blocks"])
    vfs.VfsLfs2.mkfs(flash, progsize=PAGE_BYTES)
    filesystem = mount(flash)
    with filesystem.open("firmware", "wb") as file:  # littlefs never moves what does not change
        while filesystem.statvfs("/")[3] > case["free_blocks"]:
            file.write(bytes(BLOCK_BYTES))
    for _ in range(case["evenings"]):
        use(mount(flash))  # it is switched on again
        files = Files(print)
        for path, size_bytes in case["writes"]:
            files.write_parts(path, [bytes(size_bytes)])
    print(json.dumps(flash.erases))
