import { randomUUID } from 'node:crypto';
import kafkajs from 'kafkajs';

const { BROKER = 'localhost:9092', GAME = 'arena' } = process.env;
const producer = new kafkajs.Kafka({ brokers: [BROKER] }).producer({
  createPartitioner: kafkajs.Partitioners.DefaultPartitioner, // murmur2, as Laurel expects
  allowAutoTopicCreation: false,
});

// The id and the time are stamped once, so a retry counts once.
function send(player, type, attributes) {
  const event = { id: randomUUID(), player, type, time: new Date(), attributes };
  const message = { key: player, value: JSON.stringify(event) };
  return producer.send({ topic: `${GAME}.events`, messages: [message] });
}

await producer.connect();
await send('ann', 'kill', { match: 'm1', weapon: 'bow', distance: 93.5 });
await producer.disconnect();
