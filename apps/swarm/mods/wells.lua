-- A gem that you take leaves a well, which whirls the swarm around it. Two can be open at a time.
-- Run takt-swarm --script with this file, change a number, and save.

local reach, pull, whirl = 240, 1800, 1300

takt.define("well", { "seconds: f32 = 4" })

takt.on_tick("open wells", { takt.event_reader "gem_taken", takt.query "with well", takt.commands() },
  function(taken, wells, commands)
    if #taken > 0 and wells:count() < 2 then
      commands:spawn { well = true, position = { x = taken[1].at.x, y = taken[1].at.y } }
    end
  end)

takt.on_tick("whirl", { takt.query "const position, well", takt.query "const position, velocity, with agent",
                        takt.commands(), before = "move" },
  function(wells, agents, commands)
    local dt = takt.dt()
    for e, centre, well in wells:each() do
      well.seconds = well.seconds - dt
      if well.seconds <= 0 then commands:destroy(e) end
      local cx, cy = centre.x, centre.y
      for batch, p, v in agents:columns() do
        local x, y, vx, vy = p.x, p.y, v.x, v.y
        for i = 1, batch.count do
          local dx, dy = cx - x[i], cy - y[i]
          if dx * dx + dy * dy < reach * reach then
            local push = dt / (math.sqrt(dx * dx + dy * dy) + 1)
            vx[i] = vx[i] + (dx * pull - dy * whirl) * push
            vy[i] = vy[i] + (dy * pull + dx * whirl) * push
          end
        end
      end
    end
  end)
