-- Stands in for nvim-dap, which keeps what it is given in these tables.
return { adapters = {}, configurations = {} }
