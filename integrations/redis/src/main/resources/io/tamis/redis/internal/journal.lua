-- Every step of a journal in Redis. ARGV[1] names the step, ARGV[2] says what the server keeps, and the step's own arguments
-- follow. Each step may be run twice, or late, since a client may repeat it unasked. docs/journal-format.md describes the
-- keys. A reply starts with a word that says how the step ended.
local meta, log, snapshot = KEYS[1], KEYS[2], KEYS[3]
local step, keeps = ARGV[1], ARGV[2]

local FORMAT, NONE = '2', '0'
local LEASE_MILLIS = 10000
local PAGE_RECORDS, RECORDS_PER_READ = 4096, 16
local WRITER_BYTES = 13
-- About what Redis spends on a record besides its data.
local RECORD_OVERHEAD = 32

local function text(number)
  return string.format('%d', number)
end

local function id(time, number)
  return text(time) .. '-' .. text(number)
end

local function split(entryId)
  local time, number = string.match(entryId, '(%d+)-(%d+)')
  return tonumber(time), tonumber(number)
end

local function serverMillis()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- All three keys exist at all times. A cluster refuses a script while its slot moves if one of its keys is missing.
local function ensureLog()
  if redis.call('EXISTS', log) == 0 then
    redis.call('XADD', log, 'MAXLEN', 0, '0-1', 'data', '')
  end
end

local function deleteKeysOfVersion1()
  local prefix = string.sub(meta, 1, -#'meta' - 1)
  redis.call('UNLINK', prefix .. 'writers', prefix .. 'upload')
end

local function deleteFields(key, test)
  for _, field in ipairs(redis.call('HKEYS', key)) do
    if test(field) then
      redis.call('HDEL', key, field)
    end
  end
end

local function isPost(field)
  return string.sub(field, 1, 5) == 'post:'
end

if step == 'delete' then
  deleteKeysOfVersion1()
  redis.call('UNLINK', meta, log, snapshot)
  return {'OK'}
end

local state = redis.call('HMGET', meta, 'format', 'generation', 'healing', 'server', 'promotion', 'synced', 'number', 'time',
                         'skew', 'backlog', 'start', 'replaced-at')
local format, term, healing = state[1], state[2] or NONE, state[3] or NONE
local number, time, skew = tonumber(state[7]) or 0, tonumber(state[8]) or 0, tonumber(state[9]) or 0
local backlog, start, replacedAt = tonumber(state[10]) or 0, tonumber(state[11]) or 0, tonumber(state[12]) or 0

if format and format ~= FORMAT and format ~= '1' then
  return {'NEWER'}
end

local info = keeps ~= 'DECLARED' and redis.call('INFO', 'server', 'replication') or ''

local function infoId(name)
  local _, last = string.find(info, name, 1, true)
  return last and string.sub(info, last + 1, last + 40) or ''
end

-- A process can be demoted, lose writes, and be promoted again. Each promotion leaves another former replication id.
local server, promotion = infoId('run_id:'), infoId('master_replid2:')
local promoted = string.find(promotion, '[^0]') ~= nil

local function noteServer()
  redis.call('HSET', meta, 'format', FORMAT, 'generation', term, 'server', server, 'promotion', promotion)
end

-- A replica could take the place of a server that syncs every write, and lack some.
local function synced()
  return keeps == 'SYNCED' and string.find(info, 'connected_slaves:0', 1, true) and '1' or '0'
end

local function doubt()
  local clock = redis.call('TIME')
  local seed = redis.sha1hex(server .. term .. healing .. clock[1] .. ' ' .. clock[2])
  healing = text(tonumber(string.sub(seed, 1, 13), 16) + 1)
  deleteFields(meta, isPost)
  redis.call('HDEL', meta, 'upload')
  redis.call('HSET', meta, 'healing', healing, 'synced', 0)
  noteServer()
end

local function isAnotherServer()
  return keeps ~= 'DECLARED' and (server ~= state[4] or (promoted and promotion ~= state[5]))
end

local function cameBackFromItsOwnDisk()
  return state[6] == '1' and not promoted and string.find(redis.call('INFO', 'persistence'), 'aof_enabled:1', 1, true)
end

local function lacksAPart()
  if not format then
    return redis.call('EXISTS', log, snapshot) > 0
  end
  return term ~= NONE and (redis.call('XLEN', log) ~= number - start or redis.call('EXISTS', snapshot) == 0)
end

if lacksAPart() then
  term = NONE
  doubt()
  redis.call('HSET', meta, 'damaged', 1)
  redis.call('UNLINK', log, snapshot)
elseif format == '1' then
  -- From here on, the last release refuses the journal as one of a newer format.
  noteServer()
  ensureLog()
  deleteKeysOfVersion1()
elseif format and isAnotherServer() then
  if cameBackFromItsOwnDisk() then
    noteServer()
  else
    doubt()
  end
end

local function position()
  return {term = ARGV[3], number = tonumber(ARGV[4]), time = tonumber(ARGV[5])}
end

-- Returns the journal's time, and the server's. A term's first record is later than the term's start.
local function now()
  local clock = serverMillis() + skew
  return math.max(clock, number == start and time + 1 or time), clock
end

local function addRecord(data, present, clock)
  number, time, backlog = number + 1, present, backlog + #data + RECORD_OVERHEAD
  redis.call('XADD', log, id(time, number), 'data', data)
  -- If the server's clock was set back, the skew lets time run on from the last record.
  redis.call('HSET', meta, 'number', text(number), 'time', text(time), 'skew', text(skew + present - clock),
             'backlog', text(backlog), 'synced', synced())
end

-- Adds the time and the data of each record to the reply. Returns the reach, and whether the writer has one among them.
local function readInto(reply, at, maxBytes, writer)
  if term == NONE then
    return redis.call('HEXISTS', meta, 'damaged') == 1 and 'DAMAGED' or 'UNKNOWN'
  elseif at.term ~= term or at.number > number or (at.number == number and at.time ~= time) then
    return 'UNKNOWN'
  elseif at.number < start then
    return 'TRIMMED'
  end
  local bytes, reached, after, own = 0, at.number, id(at.time, at.number), false
  while reached < number do
    local entries = redis.call('XRANGE', log, '(' .. after, '+', 'COUNT', RECORDS_PER_READ)
    if #entries == 0 then
      return 'UNKNOWN'
    end
    for _, entry in ipairs(entries) do
      local entryTime, entryNumber = split(entry[1])
      local data = entry[2][#entry[2]]
      bytes = bytes + #data
      if entryNumber ~= reached + 1 then
        return 'UNKNOWN'
      elseif bytes > maxBytes or reached - at.number == PAGE_RECORDS then
        return 'MORE'
      end
      local size = #reply
      reply[size + 1], reply[size + 2] = entryTime, data
      reached, after, own = entryNumber, entry[1], own or string.sub(data, 1, WRITER_BYTES) == writer
    end
  end
  return 'END', own
end

-- Replies with the reach, the log's end, the healing, the time, the backlog, 1 if it appended, and then the records.
if step == 'read' or step == 'append' then
  local at, data = position(), ARGV[7]
  local present, clock = now()
  local reply = {'', term, 0, 0, healing, present, 0, 0}
  local reach, own = readInto(reply, at, tonumber(ARGV[6]), data and string.sub(data, 1, WRITER_BYTES))
  if data and reach == 'END' and not own and healing == NONE and at.number >= replacedAt then
    addRecord(data, present, clock)
    reply[8] = 1
  end
  reply[1], reply[3], reply[4], reply[7] = reach, number, time, backlog
  return reply
end

local steps = {}

function steps.doubt()
  if ARGV[3] == (healing ~= NONE and healing or term) then
    doubt()
  end
  return {'OK'}
end

function steps.post()
  if ARGV[3] ~= healing then
    return {'OUTDATED'}
  end
  redis.call('HSET', meta, 'post:' .. ARGV[4], ARGV[5])
  local reply, fields = {'OK'}, redis.call('HGETALL', meta)
  for i = 1, #fields, 2 do
    if isPost(fields[i]) then
      reply[#reply + 1] = fields[i + 1]
    end
  end
  return reply
end

function steps.before()
  local limit = tonumber(ARGV[3])
  local last = limit > 0 and redis.call('XREVRANGE', log, text(limit - 1), '-', 'COUNT', 1)[1]
  if last then
    local lastTime, lastNumber = split(last[1])
    return {'OK', term, lastNumber, lastTime}
  end
  local startTime = tonumber(redis.call('HGET', meta, 'start-time'))
  if term == NONE or (start > 0 and startTime >= limit) then
    return {'OUTDATED'}
  end
  return {'OK', term, start, startTime}
end

-- A chunk's field is its snapshot's prefix and its index. Format version 1 had no prefix.
local function chunkPrefix()
  return redis.call('HGET', meta, 'chunks') or ''
end

local function deleteChunksBut(prefix)
  deleteFields(snapshot, function(field)
    return (string.match(field, '^.*:') or '') ~= prefix
  end)
end

function steps.snapshot()
  if term == NONE then
    return {'OUTDATED'}
  end
  local fields = redis.call('HMGET', meta, 'snapshot-number', 'snapshot-time', 'epoch', 'snapshot-bytes')
  return {'OK', term, fields[1], fields[2], replacedAt, fields[3] or 0, fields[4], chunkPrefix()}
end

function steps.fetch()
  local chunk = redis.call('HGET', snapshot, ARGV[3])
  return chunk and {'OK', chunk} or {'OUTDATED'}
end

-- One snapshot is uploaded at a time, under a lease that each chunk renews. The next upload deletes what is left of it.
local function holdsLease(prefix)
  return redis.call('HGET', meta, 'upload') == prefix
end

local function renewLease(prefix)
  redis.call('HSET', meta, 'upload', prefix, 'upload-time', text(serverMillis()))
end

-- The limit is the last record that a replacement has seen, or the time from which a compaction keeps the log.
local function upload()
  return position(), ARGV[6], tonumber(ARGV[7]), ARGV[8]
end

local function refusal(at, purpose, limit)
  if purpose == 'BEGIN' then
    return at.term ~= healing and 'OUTDATED'
  elseif at.term ~= term or healing ~= NONE then
    return 'OUTDATED'
  elseif purpose == 'REPLACE' then
    return (at.number < start and 'OUTDATED') or (limit < replacedAt and 'BUSY')
  end
  return (at.number < replacedAt or at.number <= tonumber(redis.call('HGET', meta, 'snapshot-number'))) and 'OUTDATED'
end

-- The records since the present snapshot stay, so that an instance that lags a little need not reload.
local function trim(keepFrom)
  local present = redis.call('HMGET', meta, 'snapshot-time', 'snapshot-number')
  local upTo = keepFrom > tonumber(present[1]) and id(present[1], present[2]) or text(math.max(0, keepFrom - 1))
  local last = redis.call('XREVRANGE', log, upTo, '-', 'COUNT', 1)[1]
  if last then
    local lastTime, lastNumber = split(last[1])
    redis.call('XTRIM', log, 'MINID', id(lastTime, lastNumber + 1))
    redis.call('HSET', meta, 'start', text(lastNumber), 'start-time', text(lastTime))
  end
end

function steps.lease()
  local at, purpose, limit, prefix = upload()
  local refused = refusal(at, purpose, limit)
  if refused then
    return {refused}
  end
  local lease = redis.call('HMGET', meta, 'upload', 'upload-time')
  if lease[1] == prefix or chunkPrefix() == prefix then
    return {'OK'}
  elseif lease[1] and math.abs(serverMillis() - tonumber(lease[2])) < LEASE_MILLIS then
    return {'BUSY'}
  end
  deleteChunksBut(chunkPrefix())
  if purpose == 'COMPACT' then
    trim(limit) -- before the upload, which needs the memory
  end
  renewLease(prefix)
  redis.call('HSET', meta, 'upload-backlog', text(backlog))
  return {'OK'}
end

function steps.store()
  if not holdsLease(ARGV[3]) then
    return {'BUSY'}
  end
  redis.call('HSET', snapshot, ARGV[3] .. ARGV[4], ARGV[5])
  renewLease(ARGV[3])
  return {'OK'}
end

function steps.abandon()
  if holdsLease(ARGV[3]) then
    redis.call('HDEL', meta, 'upload')
    deleteChunksBut(chunkPrefix())
  end
  return {'OK'}
end

local function beginTerm(at)
  deleteFields(meta, isPost)
  redis.call('HDEL', meta, 'healing', 'damaged')
  redis.call('UNLINK', log)
  ensureLog()
  redis.call('HSET', meta, 'generation', at.term, 'number', text(at.number), 'time', text(at.time), 'skew', 0, 'backlog', 0,
             'start', text(at.number), 'start-time', text(at.time), 'replaced-at', 0, 'synced', synced())
end

function steps.commit()
  local at, purpose, limit, prefix = upload()
  if chunkPrefix() == prefix then
    return {'OK'}
  end
  local refused = refusal(at, purpose, limit)
  if refused or not holdsLease(prefix) or redis.call('HEXISTS', snapshot, prefix .. '0') == 0 then
    return {refused or 'BUSY'}
  end
  deleteChunksBut(prefix)
  if purpose == 'BEGIN' then
    beginTerm(at)
  elseif purpose == 'REPLACE' then
    addRecord('', now())
    redis.call('HSET', meta, 'replaced-at', text(number))
  else
    redis.call('HSET', meta, 'backlog', text(backlog - tonumber(redis.call('HGET', meta, 'upload-backlog'))))
  end
  redis.call('HDEL', meta, 'upload')
  redis.call('HSET', meta, 'chunks', prefix, 'snapshot-bytes', ARGV[9], 'snapshot-number', text(at.number),
             'snapshot-time', text(at.time))
  return {'OK'}
end

return steps[step]()
