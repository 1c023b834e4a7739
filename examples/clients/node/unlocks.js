import kafkajs from 'kafkajs';

const { BROKER = 'localhost:9092', GAME = 'arena' } = process.env;
const consumer = new kafkajs.Kafka({ brokers: [BROKER] }).consumer({
  groupId: `${GAME}-inventory`,
  readUncommitted: false, // or it would pay the unlocks of aborted transactions
});
const paid = new Set(); // In a game: a table, written in one transaction with the reward.

await consumer.connect();
await consumer.subscribe({ topics: [`${GAME}.unlocks`], fromBeginning: true });
await consumer.run({
  async eachMessage({ message }) {
    const unlock = JSON.parse(message.value); // Needs `laurel run --output json`.
    if (!paid.has(unlock.id)) {
      console.log(`${unlock.player} earned ${unlock.achievement}`, unlock.reward);
      paid.add(unlock.id);
    }
  },
});
