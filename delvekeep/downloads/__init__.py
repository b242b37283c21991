"""Files that open in other programs. Each holds only what its reader may see."""
